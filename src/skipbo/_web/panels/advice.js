// The coach's reasons in the player's language, and its lines of moves as small cards.
import { cardElement, cardName } from "../board/cards.js";
import { foresee, landed, parts, pileIndex, WILD } from "../board/moves.js";
import { h } from "../ui/render.js";
import { language, listOf, t } from "../ui/text.js";

/** @param {number} card */
const named = (card = 0) => (card === WILD ? t("advice.wild") : String(card));

/** Neighbours that have the same key. @template T @param {T[]} items @param {(item: T) => string} keyOf */
function runs(items, keyOf) {
  /** @type {[string, T[]][]} */
  const found = [];
  for (const item of items) {
    if (found.at(-1)?.[0] !== keyOf(item)) found.push([keyOf(item), []]);
    found.at(-1)?.[1].push(item);
  }
  return found;
}

/** "the 5 and 6 from your hand and the 7 from discard pile 2" @param {{card: number, source: string}[]} cards */
const way = (cards) =>
  listOf(
    runs(cards, ({ source }) => source).map(([source, run]) =>
      t(`advice.from_${source.replace(/\d/, "")}`, {
        cards: listOf(run.map(({ card }) => t("advice.the_card", { card: named(card) }))),
        pile: pileIndex(source) + 1,
      }),
    ),
  );

/** @param {Reason} reason @param {string[]} names */
function sentence({ kind, params }, names) {
  const { card, under, stock, seat, partner, cards, source, ...numbers } = params;
  const name = names[seat ?? -1];
  const whose = partner ? "_partner" : "";
  const text = t(`advice.reason_${kind}${["play_stock", "reach_stock"].includes(kind) ? whose : ""}`, {
    ...numbers,
    ...(cards && { cards: way(cards), count: cards.length }),
    ...(source && { where: t(`advice.spare_${source[0]}`, { pile: pileIndex(source) + 1 }) }),
    held: t(`advice.on_stock${whose}`, { card: named(card) }),
    card: named(card),
    under: named(under),
    stock: named(stock),
    name: name === t("app.you") ? t("advice.opponent") : name,
  });
  return text[0].toLocaleUpperCase(language) + text.slice(1);
}

/** @param {Reason[]} reasons @param {string[]} names */
export const sentences = (reasons, names) => reasons.map((reason) => sentence(reason, names)).join(" ");

/** The reasons whose `pile` is one of the player's discard piles. */
const OF_DISCARDS = /uncover|free_pile|stack|discard|cover|buries|park/;

/** The piles that these sentences name, as the board calls them. @param {Reason[]} reasons */
export const pilesIn = (reasons) =>
  reasons.flatMap(({ kind, params: { pile, source, cards = [] } }) =>
    [
      pile && `${OF_DISCARDS.test(kind) ? "D" : "B"}${pile}`,
      source,
      ...cards.map((card) => card.source),
    ].flatMap((place) => (place && /[BD]/.test(place) ? place : [])),
  );

/** Each run of cards is followed by where it goes. @param {View} view @param {string[]} moves */
export function line(view, moves) {
  const events = moves.map((move) => {
    const event = foresee(view, move);
    view = landed(view, event);
    return event;
  });
  const drawn = runs(events, ({ move }) => parts(move).to).map(([to, run]) => {
    const cards = run.flatMap(({ card, value }) => (card === null ? [] : { card, value }));
    return h(
      "span",
      { class: "run" },
      cards.map(({ card, value }) => cardElement(card, value)),
      h("span", { class: "unseen" }, listOf(cards.map(({ card, value }) => cardName(card, value)))),
      h("span", {}, to ? t(`advice.to_${to[0]}`, { pile: pileIndex(to) + 1 }) : t("table.end_turn")),
    );
  });
  return h("span", { class: "line" }, drawn);
}

/** A place for the coach's words. The board makes room for it, so it covers no card. @param {Child[]} content */
export const coachNote = (...content) =>
  h("section", { class: "coach-note", "aria-label": t("advice.coach"), tabindex: 0 }, content);
