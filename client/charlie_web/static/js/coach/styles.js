/** Loads the coach's style sheet, which a first visit does without. */
import { el } from "../ui/dom.js";

const link = el("link", { rel: "stylesheet", href: "/static/css/coach.css" });
await new Promise((done) => {
  link.onload = link.onerror = done;
  document.head.append(link);
});
