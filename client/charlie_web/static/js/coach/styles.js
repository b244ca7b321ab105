/** Loads the coach's style sheet. */
import { loadStyles } from "../ui/load-styles.js";

await loadStyles("coach");
