// Buttons, fields and dialogs.
import { OFFLINE } from "../api/calls.js";
import { app, update } from "../state/store.js";
import { h } from "./render.js";
import { asset, errorText, t } from "./text.js";

const ICONS = OFFLINE ? "" : asset("art/icons.svg"); // The static site's page holds them.

/** @param {string} name a symbol there */
export const icon = (name) =>
  h("svg", { class: "icon", "aria-hidden": "true" }, h("use", { href: `${ICONS}#${name}` }));

/** With another label it is another button. @param {string} label @param {() => unknown} onclick @param {Props & {kind?: string, icon?: string}} look */
export const button = (label, onclick, { kind = "", icon: symbol, ...props } = {}) =>
  h(
    "button",
    { key: label, type: "button", class: `button ${kind}`, onclick, ...props },
    symbol && icon(symbol),
    label,
  );

/** @param {string} name @param {string} label @param {() => unknown} onclick @param {Props} [props] */
export const iconButton = (name, label, onclick, props) =>
  h(
    "button",
    { key: name, type: "button", class: "icon-button", "aria-label": label, title: label, onclick, ...props },
    icon(name),
  );

/** @param {Child[]} buttons */
export const actions = (...buttons) => h("div", { class: "actions" }, buttons);

/** @param {Child[]} text */
export const muted = (...text) => h("p", { class: "muted" }, text);

/** A screen with one thing to say or ask. @param {Child[]} content */
export const lone = (...content) => h("main", { class: "sheet lone" }, content);

/** A labelled drop-down. @template T @param {string} name @param {string} label @param {T} value @param {[T, string][]} options @param {(value: T) => unknown} choose */
export const choice = (name, label, value, options, choose) =>
  h(
    "label",
    { key: name, class: "field" },
    h("span", {}, label),
    h(
      "select",
      { name, value: String(value), onchange: ({ target }) => choose(options[target.selectedIndex][0]) },
      options.map(([option, text]) => h("option", { key: String(option), value: String(option) }, text)),
    ),
  );

/** @param {string} name @param {string} label @param {boolean} checked @param {(on: boolean) => unknown} choose */
export const toggle = (name, label, checked, choose) =>
  h(
    "label",
    { key: name, class: "field" },
    h("span", {}, label),
    h("input", { type: "checkbox", name, checked, onchange: ({ target }) => choose(target.checked) }),
  );

let dialogCount = 0;

/**
 * Open a modal dialog, which is drawn with the rest of the page.
 * @param {string | (() => string)} title @param {string} kind a class name @param {(close: (answer?: any) => void) => Child} body
 * @returns {Promise<any>} the answer that it was closed with
 */
export const openDialog = (title, kind, body) =>
  new Promise((resolve) => {
    const key = ++dialogCount;
    const close = (/** @type {unknown} */ answer = undefined) => {
      update({ dialogs: app.dialogs.filter((each) => each.close !== close) });
      resolve(answer);
    };
    const view = () => ({
      key,
      title: typeof title === "string" ? title : title(),
      kind,
      body: body(close),
      close,
    });
    update({ dialogs: [...app.dialogs, { close, view }] });
  });

/** Ask for one of some answers. @param {string} title @param {string} text @param {string[]} answers @returns {Promise<number>} its index, or -1 */
export const pick = async (title, text, answers) =>
  (await openDialog(title, "", (close) => [
    text && h("p", {}, text),
    actions(answers.map((answer, index) => button(answer, () => close(index)))),
  ])) ?? -1;

/** @param {string} title @param {string} text @param {string} action */
export const confirmed = async (title, text, action) =>
  (await pick(title, text, [t("app.cancel"), action])) === 1;

/** @typedef {{label: string, action: string, value?: string, known?: string[], submit(text: string): Promise<unknown>}} Question */

/** A form for one line of text. A refusal shows under it, and what was typed stays. @param {Question} question @returns its view */
export function askForm({ label, action, value = "", known = [], submit }) {
  let refusal = "";
  /** @param {string} text */
  const send = (text) =>
    submit(text.trim()).catch((error) => {
      refusal = errorText(error);
    });
  const offers = known.flatMap((name) =>
    name === value ? [] : button(name, () => send(name), { icon: "people" }),
  );
  const field = {
    type: "text",
    value,
    required: true,
    autofocus: true,
    autocomplete: "off",
    spellcheck: "false",
  };
  return () =>
    h(
      "form",
      { class: "stack ask", onsubmit: ({ target }) => send(target[0].value) },
      h("label", {}, label, h("input", field)),
      offers.length > 0 && actions(offers),
      h("p", { class: "refusal", role: "alert" }, refusal),
      h("button", { class: "button primary" }, action),
    );
}

/** The same in a dialog, which closes unless `submit` gives false. @param {string} title @param {Question} question @param {(form: VNode, close: () => void) => Child} [around] */
export function ask(title, question, around = (form) => form) {
  let done = () => {};
  const form = askForm({
    ...question,
    submit: async (text) => (await question.submit(text)) === false || done(),
  });
  openDialog(title, "question", (close) => {
    done = close;
    return around(form(), close);
  });
}

/** Say something to screen readers. @param {string} text */
export function announce(text) {
  const region = document.getElementById("announcer");
  region?.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (region && region.childElementCount > 20) region.firstElementChild?.remove();
}

let toastTimer = 0;

/** Show a line for a few seconds, over the heading of the screen or the top dialog. @param {string} text */
export function toast(text) {
  update({ toast: text });
  announce(text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => update({ toast: "" }), 5000);
}

/** Whether a field has the keyboard, which nothing may then take unasked. */
export const isTyping = () =>
  Boolean(document.activeElement?.matches("[type=text]:not([readonly]), dialog select"));

/** Milliseconds within which a press cannot be an answer to what the screen has just shown. */
export const REACTION = 400;

/** Keep presses off a control that has just come or moved by itself. @param {HTMLElement} control */
export function holdOff(control) {
  clearTimeout(Number(control.dataset.heldOff));
  control.style.pointerEvents = "none";
  control.dataset.heldOff = String(
    setTimeout(() => control.style.removeProperty("pointer-events"), REACTION),
  );
}
