// The buttons on the board. `data-from` and `data-to` hold their names in move notation.
import { element, h, render, setAttribute, setVariables } from "../ui/render.js";
import { t } from "../ui/text.js";
import { cardElement, cardName } from "./cards.js";
import { BACK, WILD } from "./moves.js";

/** @param {string} kind */
export const pileButton = (kind) => element("button", { type: "button", class: `pile ${kind}` });

/** @param {Element | undefined} pile @returns {HTMLElement | undefined} */
export const topCard = (pile) =>
  [...(pile?.querySelectorAll("span") ?? [])].findLast((part) => part.matches(".card"));

/** @param {HTMLElement} pile @param {string} name @param {[number, number?][]} cards @param {string} note @param {string} [empty] */
function draw(pile, name, cards, note, empty) {
  pile.ariaLabel = name;
  render(pile, [
    h(
      "span",
      { class: "cards", "data-empty": !cards.length && empty },
      cards.map(([card, value], at) =>
        cardElement(card, value, `${card} ${value ?? cards.length - at} ${note}`),
      ),
    ),
    note && h("span", { class: "note", "data-text": note }),
  ]);
}

/** @param {HTMLElement} pile @param {SeatView} seat @param {string | null} name null for one's own @param {boolean} roomy @param {boolean} close */
export function drawStock(pile, { stock_top: top, stock_count: count }, name, roomy, close) {
  const values = { name: name ?? "", count, card: cardName(top ?? BACK) };
  const label = t(`board.${name ? "their" : "my"}_stock${count ? "" : "_empty"}`, values);
  const note = roomy ? t(close ? "board.stock_last" : "board.stock_left", values) : `×${count}`;
  draw(pile, label, top === null ? [] : [[top]], note);
  setVariables(pile, { thick: Math.min(count - 1, 12) / 12 });
}

/** @param {HTMLElement} pile @param {number[]} cards @param {number} index @param {string | null} name @param {number} depth */
export function drawDiscards(pile, cards, index, name, depth) {
  const count = cards.length;
  const values = { name: name ?? "", pile: index + 1, count, card: cardName(cards.at(-1) ?? BACK) };
  const label = t(`board.${name ? "their" : "my"}_discards${count ? "" : "_empty"}`, values);
  const shown = cards.slice(-depth).map((card) => /** @type {[number]} */ ([card]));
  draw(pile, label, shown, count > 1 ? String(count) : "", name ? "" : t("board.discard_place"));
  pile.classList.toggle("deeper", count > depth);
}

/** @param {HTMLElement} pile @param {View} view @param {number} index */
export function drawBuilding(pile, view, index, closed = false) {
  const { value, cards } = view.building[index];
  const card = cards.at(-1) ?? value;
  const values = { pile: index + 1, card: cardName(card, value), needs: value + 1 };
  const { highest = 12, wilds } = view.rules;
  const state = value === highest ? "full" : value ? "started" : closed ? "closed" : view.rules.start;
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
    this.element = element(
      "div",
      { class: "hand", role: "group", "aria-label": t("board.my_hand") },
      this.slots,
    );
    setVariables(this.element, { across: size, "across-large": size > 4 ? 3 : size });
  }

  /** Of two equal cards, this is the one that leaves. @param {HTMLElement | undefined} slot */
  release(slot) {
    const index = this.slots.indexOf(/** @type {HTMLElement} */ (slot));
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
