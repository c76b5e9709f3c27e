// A replay's frames on the board, from one seat's view or with every hand shown.
/** @import { Position, Replay } from "../../lib/types.js" */
import { cardItem } from "../../board/dialogs.js";
import { drawRace } from "../../board/race.js";
import { openDialog } from "../../lib/dialog.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { startSolo } from "../solo.js";

/** @param {Position} position @param {number} seat @returns {import("../../lib/types.js").View} */
export function viewOf({ draw, seats, ...shared }, seat) {
  return {
    ...shared,
    seat,
    hand: seats[seat].hand,
    legal: [],
    draw_count: draw.length,
    seats: seats.map(({ stock, hand, discards }) => ({
      stock_top: stock.at(-1) ?? null,
      stock_count: stock.length,
      hand_count: hand.length,
      discards,
    })),
  };
}

/** @param {import("../../board/board.js").Board} board @param {Replay} replay @param {number} at @param {number} seat @param {boolean} open */
export function showFrame(board, { names, frames }, at, seat, open) {
  const { position } = frames[at];
  const players = names.map((name) => ({ name }));
  const hands = open ? position.seats.map(({ hand }) => hand) : undefined;
  board.show(viewOf(position, seat), { players, seat, readOnly: true, hands });
  drawRace(board.left, { view: board.view, seats: players, scores: [] });
}

/** Deal a solo game at a frame, with bots in the other seats. @param {Replay} replay @param {number} at @param {number} seat @param {string} level */
export function playFrom({ names, frames }, at, seat, level) {
  const bots = names.flatMap((_, other) => (other === seat ? [] : [[other, level]]));
  return startSolo({ position: frames[at].position, bots: Object.fromEntries(bots) });
}

/** Open a tapped stock or draw pile in full. @param {Event} tap @param {Position} position */
export function showFaceDown(tap, { seats, draw }) {
  const pile = /** @type {Element} */ (tap.target).closest(".stock, .deck");
  if (!pile) return;
  tap.stopPropagation();
  const owner = pile.closest("[data-seat]")?.getAttribute("data-seat");
  const cards = [...(owner ? seats[Number(owner)].stock : draw)].reverse();
  openDialog(
    pile.ariaLabel ?? "",
    "all-piles",
    h("p", { class: "muted" }, t("replay.top_first")),
    h("ol", {}, ...cards.map(cardItem)),
  );
}

/** A slider over a round's moves. @param {string} label @param {number} last @param {(at: number) => unknown} choose */
export function scrubber(label, last, choose) {
  /** @type {HTMLInputElement} */
  const slider = h("input", {
    type: "range",
    max: last,
    value: 0,
    "aria-label": label,
    oninput: () => choose(slider.valueAsNumber),
  });
  return slider;
}
