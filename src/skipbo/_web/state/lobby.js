// Between a lobby's state and its host's draft.
import { choiceOf, gameOf, goalOf, optionValue, usualStock } from "./rules.js";

/** The change to the table that carries out a draft. @param {Draft} draft @param {Info} info @param {SavedRules[]} saved */
export function bodyOf(draft, info, saved = []) {
  const { seats, handicaps } = draft;
  const { preset, rules, ...rest } = gameOf(draft, seats.length, info, saved);
  const sizes = seats.map((seat) => Math.min(handicaps[seat?.id ?? ""] ?? Infinity, usualStock(rules)));
  const starter = seats.findIndex((seat) => seat?.id && seat.id === draft.starter);
  return {
    ...rest,
    seats,
    rules: { ...rules, stock: new Set(sizes).size > 1 ? sizes : sizes[0], preset },
    starter: starter < 0 ? null : starter,
  };
}

/** @param {Rules} one @param {Rules} other @param {Info} info */
const areEqual = (one, other, { options }) =>
  String(one.stock) === String(other.stock) &&
  options.every((option) => optionValue(one, option) === optionValue(other, option));

/**
 * The draft of a table as it is. The last one is carried on if it still gives these rules, since it knows
 * choices that do not show just now, such as pairs while there are five seats.
 * @param {State} state @param {Info} info @param {Draft} [last] @returns {Draft}
 */
export function draftOf(state, info, last) {
  const { rules, preset, seats, starter } = state;
  const shown = {
    ...goalOf(state),
    seats: seats.map((seat) => seat && { id: seat.id }),
    starter: seats[starter ?? -1]?.id,
  };
  const carried = last && { ...structuredClone(last), ...shown };
  if (carried?.preset === preset && areEqual(bodyOf(carried, info).rules, rules, info)) return carried;
  const sizes = [rules.stock].flat();
  const handicaps = seats.flatMap((seat, index) =>
    seat && sizes[index] < usualStock(rules) ? [[seat.id, sizes[index]]] : [],
  );
  return { ...choiceOf(state, info), handicaps: Object.fromEntries(handicaps), ...shown };
}
