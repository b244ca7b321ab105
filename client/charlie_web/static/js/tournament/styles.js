/** Loads the style sheet that every tournament page has. */
import { loadStyles } from "../ui/load-styles.js";

await loadStyles("tournament");
