/** Modal dialogs. */

/** @import { Child } from "./dom.js" */

import { button, h } from "./dom.js";

/**
 * Opens a dialog, which is removed when it closes.
 * @param {string} title
 * @param {string} kind A class.
 * @param {Child[]} content
 */
export function openDialog(title, kind, ...content) {
  const close = button("×", () => dialog.close(), { class: "close", "aria-label": "Close" });
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: kind, "aria-label": title, close: () => dialog.remove() },
    h("div", { class: "dialog-head" }, h("h2", {}, title), close),
    h("div", { class: "dialog-body", tabindex: 0 }, ...content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {string} title @param {string} text @param {string} yes @returns {Promise<boolean>} */
export function confirmed(title, text, yes) {
  const answers = h(
    "div",
    { class: "buttons" },
    button("Cancel", () => dialog.close(), { autofocus: true }),
    button(yes, () => dialog.close("yes"), { class: "primary" }),
  );
  const dialog = openDialog(title, "narrow", h("p", {}, text), answers);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
