import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { cardElement, cardName } from "./cards.js";
import { parts, WILD } from "./moves.js";

/** Ask what a wild that starts a pile stands for. @param {string[]} moves @param {(move: string) => unknown} choose */
export function askNumber(moves, choose) {
  const choices = moves.map((move) => {
    const value = Number(parts(move).number);
    const onclick = () => {
      dialog.close();
      choose(move);
    };
    return h(
      "button",
      { type: "button", "aria-label": value, autofocus: value === 1, onclick },
      cardElement(WILD, value),
    );
  });
  const dialog = openDialog(t("board.name_the_wild"), "numbers", ...choices);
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
