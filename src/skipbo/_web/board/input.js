// Taps, drags and keys all come down to select(pile) and aim(pile), so they offer the same moves.
import { recover } from "../lib/api.js";
import { setAttribute } from "../lib/dom.js";
import { load } from "../lib/load.js";
import { keyOf } from "./keys.js";
import { glide, shake } from "./motion.js";
import { parts, pileIndex } from "./moves.js";
import { topCard } from "./piles.js";

const DOUBLE_TAP = 400;

const dialogs = () => load(import("./dialogs.js")).catch(recover);

export class Input {
  /** @type {HTMLElement | null} */
  selected = null;
  /** The pile that the last move was made from. @type {HTMLElement | undefined} */
  source;
  #selectedAt = 0;
  /** A pile aimed at before the last move was answered. @type {HTMLElement | null} */
  #early = null;
  #board;

  /** @param {import("./board.js").Board} board */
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
    // Fetched ahead, so that the question is there for the next key.
    if (pile && this.moves(pile).some((move) => move.includes("="))) dialogs();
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
      dialogs().then((it) =>
        it?.askNumber(this.#board, moves, (move) => this.moves(pile).includes(move) && emit("move", move)),
      );
    } else if (moves.length) emit("move", moves[0]);
    else {
      shake(target);
      emit("refused", `${pile.dataset.from}-${target.dataset.to}`);
    }
  }

  /** Show all the discards of a pile's owner. @param {HTMLElement} pile */
  async inspect(pile) {
    const seat = Number(pile.closest("[data-seat]")?.getAttribute("data-seat"));
    (await dialogs())?.showPiles(this.#board.options.players[seat].name, this.#board.view.seats[seat]);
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

const SLOP = 8; // a finger that moves less than this is tapping
const CANCELS = ["keydown", "blur", "visibilitychange", "resize"];

/**
 * Let cards be dragged, by mouse, pen or finger. One pointer drags at a time.
 * @param {HTMLElement} board @param {Input} input
 */
function enableDrag(board, input) {
  /** @type {{pointer: number, x: number, y: number, pile: HTMLElement, card: HTMLElement, moving: boolean} | null} */
  let drag = null;
  let justDragged = false;
  let watching = new AbortController();

  /** @param {number} x @param {number} y */
  const targetAt = (x, y) =>
    input.piles("[data-to]").find((pile) => {
      const { left, right, top, bottom } = pile.getBoundingClientRect();
      return pile !== drag?.pile && x >= left && x <= right && y >= top && y <= bottom;
    });

  /** @param {HTMLElement} [target] */
  const hover = (target) => {
    for (const pile of input.piles("[data-to]")) pile.classList.toggle("over", pile === target);
  };

  board.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button || drag?.moving) return;
    justDragged = false;
    const pile = /** @type {Element} */ (event.target).closest("button");
    const card = pile && input.canLift(pile) && topCard(pile);
    drag = card
      ? { pointer: event.pointerId, x: event.clientX, y: event.clientY, pile, card, moving: false }
      : null;
  });

  board.addEventListener("pointermove", (event) => {
    if (drag?.pointer !== event.pointerId) return;
    // A second button arrives as a move, and so does a release that the page missed.
    if (event.buttons !== 1 || (drag.moving && input.selected !== drag.pile)) return finish();
    const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.moving) {
      if (Math.hypot(x, y) < SLOP) return;
      drag.moving = true;
      board.setPointerCapture(event.pointerId);
      drag.card.classList.add("dragged");
      input.select(drag.pile);
      watching = new AbortController();
      for (const type of CANCELS) addEventListener(type, cancel, { signal: watching.signal });
    }
    drag.card.style.translate = `${x}px ${y}px`;
    hover(targetAt(event.clientX, event.clientY));
  });

  /** Only a release plays the card. Any other end puts it back. @param {PointerEvent} [release] */
  function finish(release) {
    if (!drag) return;
    const { card, pile, moving } = drag;
    const target = release && targetAt(release.clientX, release.clientY);
    // A tap that slid a little is still a tap: the card stays chosen.
    const slid = release && Math.hypot(release.clientX - drag.x, release.clientY - drag.y) < 3 * SLOP;
    drag = null;
    if (!moving) return;
    watching.abort();
    justDragged = true;
    hover();
    if (target && input.selected === pile) input.aim(target);
    else if (!slid) input.select(null);
    const dropped = card.getBoundingClientRect();
    card.classList.remove("dragged");
    card.style.translate = "";
    if (card.isConnected) glide(card, dropped);
  }
  const cancel = () => finish();
  board.addEventListener("pointerup", (event) => drag?.pointer === event.pointerId && finish(event));
  board.addEventListener("pointercancel", (event) => drag?.pointer === event.pointerId && finish());
  board.addEventListener("contextmenu", (event) => (drag?.moving || justDragged) && event.preventDefault());

  // Neither the end of a drag nor a second finger is a tap. Keys click with detail 0.
  board.addEventListener(
    "click",
    (event) => event.detail && (justDragged || drag?.moving) && event.stopPropagation(),
    true,
  );
}
