import { messageOf } from "../net/api.js";
import { button, el } from "./dom.js";
import { inFormWords } from "./form-words.js";

/**
 * Opens a modal form. If `submit` fails, the form stays open as typed and says why.
 * @param {{title: string, action: string, fields: Node[], submit: () => Promise<unknown>}} options
 */
export function openFormDialog({ title, action, fields, submit }) {
  const problem = el("p", { class: "problem", role: "alert" });
  const confirm = el("button", { class: "primary" }, action);
  const cancel = button("Cancel", () => dialog.close());
  const footer = el("footer", { class: "row" }, problem, confirm, cancel);
  const form = el("form", {}, el("h2", {}, title), ...fields, footer);
  const dialog = el("dialog", { "aria-label": title }, form);
  dialog.addEventListener("close", () => dialog.remove());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    confirm.disabled = true;
    try {
      await submit();
      dialog.close();
    } catch (error) {
      problem.textContent = inFormWords(messageOf(error), form);
    } finally {
      confirm.disabled = false;
    }
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
