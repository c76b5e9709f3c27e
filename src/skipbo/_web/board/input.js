// Taps, drags and keys all come down to select(pile) and aim(pile), so they offer the same moves.
import { setAttribute } from "../ui/render.js";
import { askNumber, showPiles } from "./dialogs.js";
import { enableDrag } from "./drag.js";
import { keyOf } from "./keys.js";
import { shake } from "./motion.js";
import { parts, pileIndex } from "./moves.js";
import { topCard } from "./piles.js";

const DOUBLE_TAP = 400;

export class Input {
  /** @type {HTMLElement | null} */
  selected = null;
  /** The pile that the last move was made from. @type {HTMLElement | undefined} */
  source;
  #selectedAt = 0;
  /** A pile aimed at before the last move was answered. @type {HTMLElement | null} */
  #early = null;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    board.addEventListener("click", (event) => this.#tap(event));
    enableDrag(board, this);
  }

  /** @param {string} selector @returns {HTMLElement[]} */
  piles(selector) {
    return Array.from(this.#board.querySelectorAll(`.pile:is(${selector || "*"})`));
  }

  /** @param {HTMLElement} pile */
  canLift(pile) {
    return this.#board.active && Boolean(pile.dataset.from) && Boolean(topCard(pile)?.dataset.index);
  }

  /** The legal moves of a pile's card. @param {HTMLElement | null} pile @param {string} to how the target's name begins */
  moves(pile, to = "") {
    const start = `${pile?.dataset.from}-${to}`;
    return this.#board.active ? this.#board.view.legal.filter((move) => move.startsWith(start)) : [];
  }

  /** @param {HTMLElement | null} pile */
  select(pile) {
    this.selected = pile;
    this.#early = null;
    this.refresh();
    this.#board.dispatchEvent(new Event("selection"));
  }

  /** Bring the lights in line with the view. */
  refresh() {
    if (this.selected && !(this.selected.isConnected && this.canLift(this.selected))) this.selected = null;
    for (const pile of this.piles("")) {
      const { from, to } = pile.dataset;
      pile.classList.toggle("selected", pile === this.selected);
      pile.classList.toggle("liftable", this.canLift(pile));
      pile.classList.toggle("lit", Boolean(to) && this.moves(this.selected, to).length > 0);
      setAttribute(pile, "data-key", (to ? this.#board.active : this.canLift(pile)) && keyOf(pile, this));
      setAttribute(pile, "aria-pressed", from && String(pile === this.selected));
    }
    const early = this.#early;
    if (early && this.#board.view.legal.length) setTimeout(() => this.#early === early && this.aim(early));
  }

  /** Play the selected card on a pile. @param {HTMLElement} target */
  aim(target) {
    const pile = this.selected;
    if (!pile) return;
    if (!this.#board.view.legal.length) {
      this.#early = target;
      return;
    }
    const moves = this.moves(pile, target.dataset.to);
    /** @param {string} type @param {string} move */
    const emit = (type, move) => this.#board.dispatchEvent(new CustomEvent(type, { detail: move }));
    this.source = pile;
    this.select(null);
    if (moves.length > 1) {
      askNumber(this.#board, moves, (move) => this.moves(pile).includes(move) && emit("move", move));
    } else if (moves.length) emit("move", moves[0]);
    else {
      shake(target);
      emit("refused", `${pile.dataset.from}-${target.dataset.to}`);
    }
  }

  /** Show all the discards of a pile's owner. @param {HTMLElement} pile */
  inspect(pile) {
    const seat = Number(pile.closest("[data-seat]")?.getAttribute("data-seat"));
    showPiles(this.#board.options.players[seat].name, this.#board.view.seats[seat]);
  }

  /** @param {MouseEvent} event */
  #tap(event) {
    const tapped = /** @type {Element} */ (event.target);
    const pile = tapped.closest("button");
    if (!pile) return this.select(null);
    if (!pile.matches(".pile")) return;
    if (pile === this.selected) return this.#tapAgain(pile, event.timeStamp - this.#selectedAt < DOUBLE_TAP);
    if (pile.dataset.to && this.selected?.matches(pile.matches(".building") ? "*" : ".held"))
      return this.aim(pile);
    const stuck = this.#board.view.legal.length && !this.moves(pile).length;
    const justLooking = pile.matches(".discards") && (stuck || tapped.matches(".note"));
    if (this.canLift(pile) && !justLooking) {
      this.select(pile);
      this.#selectedAt = event.timeStamp;
      if (!event.detail) (this.piles(".lit.building")[0] ?? this.piles(".lit")[0])?.focus();
    } else if (pile.closest("[data-seat]")) this.inspect(pile);
  }

  /** A double tap plays the card if all the piles it fits are alike. @param {HTMLElement} pile @param {boolean} quickly */
  #tapAgain(pile, quickly) {
    if (!quickly) return this.select(null);
    const places = this.moves(pile, "B").map((move) => pileIndex(parts(move).to));
    const values = new Set(places.map((place) => this.#board.view.building[place].value));
    if (values.size === 1) this.aim(this.piles(".building")[places[0]]);
  }
}
