/** Loads the style sheet that every view of a guest game needs. */
import { loadStyles } from "../ui/load-styles.js";

await loadStyles("match");
