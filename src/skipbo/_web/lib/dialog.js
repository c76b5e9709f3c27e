import { h, iconButton } from "./dom.js";
import { t } from "./text.js";

/**
 * Open a modal dialog. Escape, its close button and a tap outside all close it.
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
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
