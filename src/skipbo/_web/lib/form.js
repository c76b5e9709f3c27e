import { fill, h } from "./dom.js";

/**
 * A labelled drop-down. Values may be of any JSON type.
 * @template T
 * @param {string} name @param {string} label @param {T} value @param {[T, string][]} options @param {(value: T) => unknown} choose
 */
export function choice(name, label, value, options, choose) {
  /** @type {HTMLSelectElement} */
  const select = h("select", { name, onchange: () => choose(options[select.selectedIndex][0]) });
  fill(
    select,
    ...options.map(([option, text]) =>
      h("option", { value: String(option), selected: option === value }, text),
    ),
  );
  return h("label", { class: "field" }, h("span", {}, label), select);
}

/** @param {string} name @param {string} label @param {boolean} checked @param {(on: boolean) => unknown} choose */
export function toggle(name, label, checked, choose) {
  /** @type {HTMLInputElement} */
  const box = h("input", { type: "checkbox", name, checked, onchange: () => choose(box.checked) });
  return h("label", { class: "field" }, h("span", {}, label), box);
}

/** Draw a form anew, keeping the focus and what is unfolded. @param {HTMLElement} form @param {import("./dom.js").Child[]} children */
export function redraw(form, ...children) {
  // On a touch screen, focusing a drop-down would open it again.
  const touch = matchMedia("(pointer: coarse)").matches;
  const focused = form.querySelector(touch ? ":focus:not(select)" : ":focus")?.getAttribute("name");
  const open = Array.from(form.querySelectorAll("details"), (details) => details.open);
  fill(form, ...children);
  form.querySelectorAll("details").forEach((details, index) => {
    details.open = open[index];
  });
  const again = /** @type {HTMLElement[]} */ ([...form.querySelectorAll(`[name="${focused}"]`)]);
  (again.find((control) => control.matches(":checked")) ?? again[0])?.focus({ preventScroll: true });
}
