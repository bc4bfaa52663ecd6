// Short messages and dialogs.
import { Offline, Refusal } from "./api.js";
import { byId, fill, h } from "./dom.js";

let timer;

/** Shows a message for a while. `button` is an element to put beside it. */
export function toast(message, { failure = false, button = null } = {}) {
  clearTimeout(timer);
  fill(byId("toast"), h("div", { class: [failure && "failure"] }, h("span", message), button));
  timer = setTimeout(() => fill(byId("toast")), failure ? 12000 : 6000);
}

export function report(error) {
  if (error instanceof Offline) return;
  toast(error.message, { failure: true });
  if (!(error instanceof Refusal)) reportError(error); // a fault of the page's own
}

/** Opens a modal dialog, which is removed once it closes. */
export function modal(selector, label, ...content) {
  const dialog = h(selector, { "aria-label": label, onclose: () => dialog.remove() }, content);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A dialog with a form. It closes once `submit(formData)` succeeds, or shows why it failed. */
export function ask(title, content, verb, submit) {
  const error = h("p.error", { role: "alert" });
  const confirm = h("button.primary", verb);
  const cancel = h("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  async function onsubmit(event) {
    event.preventDefault();
    confirm.disabled = true;
    try {
      await submit?.(new FormData(event.target));
      dialog.close();
    } catch (failure) {
      error.textContent = failure.message;
      confirm.disabled = false;
    }
  }
  const buttons = h("div.row.buttons", submit && cancel, confirm);
  const form = h("form", { onsubmit }, h("h2", title), content, error, buttons);
  const dialog = modal("dialog", title, form);
}
