import { errorText } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { needStyles } from "../lib/load.js";
import { needText } from "../lib/text.js";

needStyles("shared/sharing.css");
needText("lobby");

/** @typedef {{label: string, action: string, value?: string, known?: string[], submit(text: string): Promise<unknown>}} Question */

/** A form for one line of text. A refusal shows under it, and what was typed stays. @param {Question} question */
export function askForm({ label, action, value, known = [], submit }) {
  const input = h("input", {
    type: "text",
    value,
    required: true,
    autofocus: true,
    autocomplete: "off",
    spellcheck: "false",
  });
  const refusal = h("p", { class: "refusal", role: "alert" });
  const send = h("button", { class: "button primary" }, action);
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    send.disabled = true;
    await submit(input.value.trim()).catch((error) => refusal.replaceChildren(errorText(error)));
    send.disabled = false;
  }
  /** @param {string} name */
  const take = (name) => () => {
    input.value = name;
    send.click();
  };
  const offers = known.flatMap((name) =>
    name === value ? [] : button(name, take(name), { icon: "people" }),
  );
  const others = offers.length > 0 && h("div", { class: "actions" }, ...offers);
  return h("form", { class: "stack ask", onsubmit }, h("label", {}, label, input), others, refusal, send);
}

/** @param {string} title @param {Question} question */
export function ask(title, question) {
  /** @param {string} text */
  const submit = (text) => question.submit(text).then(() => dialog.close());
  const dialog = openDialog(title, "question", askForm({ ...question, submit }));
}
