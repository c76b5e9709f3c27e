import { openDialog } from "../lib/dialog.js";
import { h, setVariables } from "../lib/dom.js";
import { needStyles } from "../lib/load.js";
import { t } from "../lib/text.js";
import { cardElement, cardName } from "./cards.js";
import { ARROWS, digitOf, nearest } from "./keys.js";
import { parts, WILD } from "./moves.js";

needStyles("board/dialogs.css");

/** @param {HTMLElement | null} element @param {Element | null} place */
function cover(element, place) {
  if (!element || !place) return;
  const { x, y, width, height } = place.getBoundingClientRect();
  setVariables(element, { x: `${x}px`, y: `${y}px`, w: `${width}px`, h: `${height}px` });
}

/** Ask what a wild that starts a pile stands for. @param {import("./board.js").Board} board @param {string[]} moves @param {(move: string) => unknown} choose */
export function askNumber(board, moves, choose) {
  const numbers = moves.map((move) => String(parts(move).number));
  const choices = numbers.map((number, index) => {
    const onclick = () => {
      dialog.close();
      choose(moves[index]);
    };
    return h("button", { type: "button", "aria-label": number, onclick }, cardElement(WILD, Number(number)));
  });
  const dialog = openDialog(t("board.name_the_wild"), "numbers", ...choices);
  const title = /** @type {HTMLElement} */ (dialog.querySelector("h2"));
  const observer = new ResizeObserver(() => {
    const { prompt } = board;
    const roomy = prompt.offsetWidth > 590 && prompt.offsetHeight > 65;
    dialog.classList.toggle("in-line", roomy);
    cover(title.parentElement, prompt);
    cover(dialog, roomy ? prompt : board.querySelector(".centre"));
  });
  observer.observe(board);
  dialog.addEventListener("close", () => observer.disconnect());
  choices[0].focus();

  // A 1 may be the start of 10, 11 or 12, so it waits for a second digit or Enter.
  let typed = "";
  dialog.addEventListener("keydown", (event) => {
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
    const highest = numbers.length;
    const onward = t(highest > 10 ? "board.after_one" : "board.after_one_ten", { highest });
    title.textContent = typed === "1" && highest > 9 ? onward : t("board.name_the_wild");
    event.preventDefault();
  });
}

/** @param {number} card */
export const cardItem = (card) =>
  h("li", {}, cardElement(card), h("span", { class: "unseen" }, cardName(card)));

/** A player's discard piles in full. @param {string} name @param {import("../lib/types.js").SeatView} seat */
export function showPiles(name, { discards }) {
  openDialog(
    t("board.piles_title", { name }),
    "all-piles",
    h("p", { class: "muted" }, t("board.piles_order")),
    ...discards.flatMap((cards, index) => [
      h("h3", {}, t("board.pile_heading", { pile: index + 1, count: cards.length })),
      h("ol", {}, ...cards.map(cardItem).reverse()),
    ]),
  );
}
