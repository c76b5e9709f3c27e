import { redraw } from "../state/store.js";
import { muted, openDialog } from "../ui/elements.js";
import { h, setVariables } from "../ui/render.js";
import { t } from "../ui/text.js";
import { cardElement, cardName } from "./cards.js";
import { ARROWS, digitOf, nearest } from "./keys.js";
import { parts, WILD } from "./moves.js";

/** @param {HTMLElement | null} element @param {Element | null} place */
function cover(element, place) {
  if (!element || !place) return;
  const { x, y, width, height } = place.getBoundingClientRect();
  setVariables(element, { x: `${x}px`, y: `${y}px`, w: `${width}px`, h: `${height}px` });
}

/** Ask what a wild that starts a pile stands for. @param {Board} board @param {string[]} moves @param {(move: string) => unknown} choose */
export async function askNumber(board, moves, choose) {
  const numbers = moves.map((move) => String(parts(move).number));
  /** @type {HTMLElement} */
  let dialog;
  const observer = new ResizeObserver(() => {
    const { prompt } = board;
    const roomy = prompt.offsetWidth > 590 && prompt.offsetHeight > 65;
    dialog.classList.toggle("in-line", roomy);
    cover(dialog.querySelector(".dialog-head"), prompt);
    cover(dialog, roomy ? prompt : board.querySelector(".centre"));
  });
  // A 1 may be the start of 10, 11 or 12, so it waits for a second digit or Enter.
  let typed = "";
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const choices = /** @type {HTMLElement[]} */ ([...dialog.querySelectorAll(".dialog-body button")]);
    const digit = digitOf(event);
    if (event.key in ARROWS) {
      typed = "";
      const focused = choices.find((choice) => choice === event.target);
      (focused ? nearest(focused, choices, ARROWS[event.key]) : choices[0]).focus();
    } else if (digit && !(event.repeat || event.ctrlKey || event.metaKey || event.altKey)) {
      typed = numbers.includes(typed + digit) ? typed + digit : digit;
      const choice = choices[numbers.indexOf(typed)];
      if (numbers.some((number) => number !== typed && number.startsWith(typed))) choice?.focus();
      else choice?.click();
    } else return;
    event.preventDefault();
    redraw();
  }
  /** @param {HTMLElement} first */
  function mounted(first) {
    dialog = /** @type {HTMLElement} */ (first.closest("dialog"));
    dialog.addEventListener("keydown", onKey);
    observer.observe(board);
  }
  const highest = numbers.length;
  const onward = highest > 10 ? "board.after_one" : "board.after_one_ten";
  const title = () => t(typed === "1" && highest > 9 ? onward : "board.name_the_wild", { highest });
  const move = await openDialog(title, "numbers", (close) =>
    numbers.map((number, index) => {
      const first = !index && { autofocus: true, mounted };
      const props = { type: "button", "aria-label": number, onclick: () => close(moves[index]), ...first };
      return h("button", props, cardElement(WILD, Number(number)));
    }),
  );
  observer.disconnect();
  if (move) choose(move);
}

/** @param {number} card */
export const cardItem = (card) =>
  h("li", {}, cardElement(card), h("span", { class: "unseen" }, cardName(card)));

/** A player's discard piles in full. @param {string} name @param {SeatView} seat */
export function showPiles(name, { discards }) {
  openDialog(t("board.piles_title", { name }), "all-piles", () => [
    muted(t("board.piles_order")),
    discards.map((cards, index) => [
      h("h3", {}, t("board.pile_heading", { pile: index + 1, count: cards.length })),
      h("ol", {}, cards.map(cardItem).reverse()),
    ]),
  ]);
}
