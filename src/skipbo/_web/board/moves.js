// Bookkeeping on views, so that a burst of moves can be shown one at a time. There are no rules here:
// what is legal, and what a move revealed, arrive as data.
export const WILD = 13;
/** A card whose face is not known. */
export const BACK = 0;

/** "HW-B1=7" has from "HW", to "B1" and number 7. @param {string} move */
export function parts(move) {
  const [from, to = "", number] = move.split(/[-=]/);
  return { from, to, number: number ? Number(number) : null };
}

/** The index of the pile in "B2" or "PD2". @param {string} place */
export const pileIndex = (place) => Number(place.at(-1)) - 1;

/** @param {View} view @param {number} seat */
export const partnerOf = (view, seat) =>
  view.rules.teams ? (seat + view.seats.length / 2) % view.seats.length : null;

/** How many stock cards a player or a pair is from winning. @param {View} view @param {number} seat */
export const toGo = (view, seat) =>
  view.seats[seat].stock_count + (view.seats[partnerOf(view, seat) ?? -1]?.stock_count ?? 0);

/** Whose card `seat` takes when playing from `from`. @param {View} view @param {number} seat @param {string} from */
export const ownerOf = (view, seat, from) => (from[0] === "P" ? (partnerOf(view, seat) ?? seat) : seat);

/** What is known of a move before it is played. @param {View} view @param {string} move @returns {GameEvent} */
export function foresee(view, move) {
  const { from, to, number } = parts(move);
  const seat = view.turn;
  if (!to) return { seat, move, card: null, value: null };
  const { stock_top, discards } = view.seats[ownerOf(view, seat, from)];
  let card = from.endsWith("S") ? stock_top : Number(from.slice(1)) || WILD;
  if (from.includes("D")) card = discards[pileIndex(from)].at(-1) ?? null;
  if (to[0] === "D") return { seat, move, card, value: null };
  return {
    seat,
    move,
    card,
    value: card === WILD ? (number ?? view.building[pileIndex(to)].value + 1) : card,
  };
}

/** The view once the card has landed, before anything follows from it. @param {View} before @param {GameEvent} event */
export function landed(before, { seat, move, card, value, turned_up }) {
  const view = structuredClone(before);
  view.legal = [];
  if (card === null) return view;
  const { from, to } = parts(move);
  const owner = view.seats[ownerOf(view, seat, from)];
  if (from[0] === "H") {
    owner.hand_count--;
    if (seat === view.seat && view.hand.includes(card)) view.hand.splice(view.hand.indexOf(card), 1);
  } else if (from.endsWith("S")) owner.stock_top = --owner.stock_count ? (turned_up ?? BACK) : null;
  else owner.discards[pileIndex(from)].pop();
  if (value === null) owner.discards[pileIndex(to)].push(card);
  else view.building[pileIndex(to)] = { value, cards: [...view.building[pileIndex(to)].cards, card] };
  return view;
}
