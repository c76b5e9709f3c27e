// The buttons on the board. `data-from` and `data-to` hold their names in move notation.
import { h, refill, setAttribute, setVariables } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { avatar, cardElement, cardName } from "./cards.js";
import { BACK, toGo, WILD } from "./moves.js";

/** @param {string} kind */
export const pileButton = (kind) => h("button", { type: "button", class: `pile ${kind}` });

/** @param {Element | undefined} pile @returns {HTMLElement | undefined} */
export const topCard = (pile) =>
  [...(pile?.querySelectorAll("span") ?? [])].findLast((part) => part.matches(".card"));

/** @param {HTMLElement} pile @param {string} name @param {[number, number?][]} cards @param {string} note @param {string} [empty] */
function draw(pile, name, cards, note, empty) {
  pile.ariaLabel = name;
  refill(pile, [cards, note], () => [
    h(
      "span",
      { class: "cards", "data-empty": !cards.length && empty },
      ...cards.map((card) => cardElement(...card)),
    ),
    note && h("span", { class: "note", "data-text": note }),
  ]);
}

/** @param {HTMLElement} pile @param {import("../lib/types.js").SeatView} seat @param {string | null} name null for one's own @param {boolean} roomy @param {boolean} close */
function drawStock(pile, { stock_top: top, stock_count: count }, name, roomy, close) {
  const values = { name: name ?? "", count, card: cardName(top ?? BACK) };
  const label = t(`board.${name ? "their" : "my"}_stock${count ? "" : "_empty"}`, values);
  const note = roomy ? t(close ? "board.stock_last" : "board.stock_left", values) : `×${count}`;
  draw(pile, label, top === null ? [] : [[top]], note);
  setVariables(pile, { thick: Math.min(count - 1, 12) / 12 });
}

/** @param {HTMLElement} pile @param {number[]} cards @param {number} index @param {string | null} name @param {number} depth */
function drawDiscards(pile, cards, index, name, depth) {
  const count = cards.length;
  const values = { name: name ?? "", pile: index + 1, count, card: cardName(cards.at(-1) ?? BACK) };
  const label = t(`board.${name ? "their" : "my"}_discards${count ? "" : "_empty"}`, values);
  const shown = cards.slice(-depth).map((card) => /** @type {[number]} */ ([card]));
  draw(pile, label, shown, count > 1 ? String(count) : "", name ? "" : t("board.discard_place"));
  pile.classList.toggle("deeper", count > depth);
}

/** @param {HTMLElement} pile @param {import("../lib/types.js").View} view @param {number} index */
export function drawBuilding(pile, view, index) {
  const { value, cards } = view.building[index];
  const card = cards.at(-1) ?? value;
  const values = { pile: index + 1, card: cardName(card, value), needs: value + 1 };
  const { highest = 12, wilds } = view.rules;
  const state = value === highest ? "full" : value ? "started" : view.rules.start;
  /** @type {[number, number][]} */
  const shown = value ? [[card, value]] : [];
  // The card beneath stays in sight while the new one glides in.
  if (cards.length > 1) shown.unshift([cards[cards.length - 2], value - 1]);
  const label = t(`board.building_${state === "one" && wilds === 0 ? "only_one" : state}`, values);
  draw(pile, label, shown, t(`board.needs_${state}`, values));
  setVariables(pile, { progress: value / highest });
}

/** @param {HTMLElement} pile @param {number} count */
export function drawDeck(pile, count) {
  draw(pile, t("board.draw_pile", { count }), count ? [[BACK]] : [], String(count));
  setVariables(pile, { thick: Math.min(count, 60) / 60 });
}

/** Places for cards, each of which stays where it is until it is played. */
export class Hand {
  /** @type {(number | null)[]} */
  #cards;
  /** What each place last held, so that an undone card goes back to it. @type {number[]} */
  #former = [];

  /** @param {number} size */
  constructor(size = 5) {
    this.slots = Array.from({ length: size }, () => pileButton("held"));
    this.#cards = this.slots.map(() => null);
    this.element = h(
      "div",
      { class: "hand", role: "group", "aria-label": t("board.my_hand") },
      ...this.slots,
    );
    setVariables(this.element, { across: size, "across-large": size > 4 ? 3 : size });
  }

  /** Of two equal cards, this is the one that leaves. @param {HTMLElement | undefined} slot */
  release(slot) {
    const index = this.slots.indexOf(/** @type {HTMLButtonElement} */ (slot));
    if (index >= 0) this.#cards[index] = null;
  }

  /** @param {number[]} cards @returns {HTMLElement[]} the places that were filled */
  draw(cards) {
    const fresh = [...cards];
    this.#cards = this.#cards.map((card) =>
      card !== null && fresh.includes(card) ? fresh.splice(fresh.indexOf(card), 1)[0] : null,
    );
    const filled = fresh.map((card) => {
      const free = [...this.#cards.keys()].filter((index) => this.#cards[index] === null);
      const index =
        (fresh.length === 1 ? free.find((place) => this.#former[place] === card) : null) ?? free[0];
      this.#cards[index] = this.#former[index] = card;
      return this.slots[index];
    });
    this.slots.forEach((slot, index) => {
      const card = this.#cards[index];
      const label = card === null ? t("board.hand_gap") : t("board.hand_card", { card: cardName(card) });
      draw(slot, label, card === null ? [] : [[card]], "");
      setAttribute(slot, "data-from", card ? `H${card === WILD ? "W" : card}` : null);
    });
    return filled;
  }
}

/** One player's name, stock and discard piles. */
export class SeatPanel {
  stock = pileButton("stock");
  discards = Array.from({ length: 4 }, () => pileButton("discards"));
  who = h("span", { class: "who" });
  fan = h("span", { class: "fan", role: "img" });
  /** How many cards of a discard pile there is room for. */
  depth = 1;
  /** Whether there is room for a word under the stock. */
  roomy = false;

  /** @param {number} seat @param {"mine" | "partner" | "rival"} role */
  constructor(seat, role) {
    this.seat = seat;
    this.role = role;
    this.element = h(
      "div",
      { class: `seat ${role} seat-${seat}`, role: "group", "data-seat": seat },
      h("div", { class: "plate" }, this.who, role !== "mine" && this.fan),
      h("div", { class: "piles" }, this.stock, ...this.discards),
    );
    if (role === "rival") return;
    const prefix = role === "partner" ? "P" : "";
    this.stock.dataset.from = `${prefix}S`;
    this.discards.forEach((pile, index) => {
      pile.dataset.from = `${prefix}D${index + 1}`;
      if (role === "mine") pile.dataset.to = pile.dataset.from;
    });
  }

  /** @param {import("../lib/types.js").View} view @param {import("./board.js").Player} player @param {number[]} [hand] */
  draw(view, { name, note, away }, hand) {
    const seat = view.seats[this.seat];
    const owner = this.role === "mine" ? null : name;
    const caption = note ?? (this.role === "partner" ? t("board.partner") : "");
    this.element.ariaLabel = name;
    this.element.classList.toggle("to-move", view.turn === this.seat);
    this.element.classList.toggle("away", Boolean(away));
    refill(this.who, [name, caption], () => [
      avatar(name, this.seat),
      h(
        "span",
        { class: "names" },
        h("bdi", { class: /[^\s-]{13}/.test(name) && "long" }, name),
        caption && h("small", {}, caption),
      ),
    ]);
    const cards = hand ?? Array(seat.hand_count).fill(BACK);
    refill(this.fan, cards, () => cards.map((card) => cardElement(card)));
    this.fan.classList.toggle("open", Boolean(hand));
    this.fan.ariaLabel = hand
      ? t("board.their_open_hand", { name, cards: hand.map((card) => cardName(card)).join(", ") })
      : t("board.their_hand", { name, count: seat.hand_count });
    const close = seat.stock_count > 0 && toGo(view, this.seat) <= 3;
    this.element.classList.toggle("close", close);
    drawStock(this.stock, seat, owner, this.role === "mine" || this.roomy, close);
    seat.discards.forEach((pile, index) => {
      drawDiscards(this.discards[index], pile, index, owner, this.depth);
    });
  }
}
