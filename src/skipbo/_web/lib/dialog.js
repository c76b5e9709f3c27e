import { button, h, iconButton } from "./dom.js";
import { t } from "./text.js";

/** The address at which a dialog has added an entry to the history, for Back to use up. */
let spareEntry = history.state?.dialog && location.href;

/**
 * Open a modal dialog. Escape, Back, its close button and a tap outside all close it.
 * @param {string} title @param {string} kind a class name @param {import("./dom.js").Child[]} content
 */
export function openDialog(title, kind, ...content) {
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: kind, "aria-label": title, onclose: () => dialog.remove() },
    h(
      "div",
      { class: "dialog-head" },
      h("h2", {}, title),
      iconButton("close", t("app.close"), () => dialog.close()),
    ),
    h("div", { class: "dialog-body", tabindex: 0 }, ...content),
  );
  // The tap that opened a dialog can end on its backdrop, so only a tap that began there counts.
  let pressedOutside = false;
  dialog.addEventListener("pointerdown", (event) => {
    pressedOutside = event.target === dialog;
  });
  dialog.addEventListener("click", (event) => pressedOutside && event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  if (!spareEntry) history.pushState({ ...history.state, dialog: true }, "");
  spareEntry = location.href;
  return dialog;
}

/** Whether the history has a dialog's entry at this address, which the caller now takes over. */
export function takeSpareEntry() {
  const found = spareEntry === location.href;
  spareEntry = "";
  return found;
}

/** Ask for one of some answers. @param {string} title @param {string} text @param {string[]} answers @returns {Promise<number>} its index, or -1 */
export function pick(title, text, answers) {
  const buttons = answers.map((answer, index) => button(answer, () => dialog.close(String(index))));
  const dialog = openDialog(title, "", text && h("p", {}, text), h("div", { class: "actions" }, ...buttons));
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(+(dialog.returnValue || -1))),
  );
}

/** @param {string} title @param {string} text @param {string} action */
export const confirmed = async (title, text, action) =>
  (await pick(title, text, [t("app.cancel"), action])) === 1;

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** Whether a dialog that nobody asked for would take keys away from a line that is being typed. */
export const isTyping = () =>
  Boolean(/** @type {HTMLInputElement | null} */ (document.querySelector("[type=text]:focus"))?.value);
