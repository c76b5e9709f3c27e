// A lobby as its host edits it. People go by their ids, so an edit still fits after the table has changed.
/** @import { Info, Rules, Seat, State } from "../../lib/types.js" */
import { endingOf } from "../../shared/ending.js";
import { choiceOf, optionValue, rulesOf, usualStock } from "../../shared/rules-form.js";

/** @typedef {import("../../shared/rules-form.js").Choice & import("../../shared/ending.js").Ending & {handicaps: Record<string, number>, seats: (Partial<Seat> | null)[], starter: string | undefined}} Plan */

/** The change to the table that carries out a plan. @param {Plan} plan @param {Info} info */
export function bodyOf(plan, info) {
  const { seats, handicaps, preset } = plan;
  const rules = rulesOf(plan, seats.length, info);
  const sizes = seats.map((seat) => Math.min(handicaps[seat?.id ?? ""] ?? Infinity, usualStock(rules)));
  const starter = seats.findIndex((seat) => seat?.id && seat.id === plan.starter);
  return {
    seats,
    rules: { ...rules, stock: new Set(sizes).size > 1 ? sizes : sizes[0], preset },
    starter: starter < 0 ? null : starter,
    ...endingOf(plan),
  };
}

/** @param {Rules} one @param {Rules} other @param {Info} info */
const areEqual = (one, other, { options }) =>
  String(one.stock) === String(other.stock) &&
  options.every((option) => optionValue(one, option) === optionValue(other, option));

/**
 * The plan of a table as it is. The last one is carried on if it still gives these rules, since it knows
 * choices that do not show just now, such as pairs while there are five seats.
 * @param {State} state @param {Info} info @param {Plan} [last] @returns {Plan}
 */
export function planOf(state, info, last) {
  const { rules, preset, seats, starter } = state;
  const shown = {
    ...endingOf(state),
    seats: seats.map((seat) => seat && { id: seat.id }),
    starter: seats[starter ?? -1]?.id,
  };
  const carried = last && { ...structuredClone(last), ...shown };
  if (carried?.preset === preset && areEqual(bodyOf(carried, info).rules, rules, info)) return carried;
  const sizes = [rules.stock].flat();
  const handicaps = seats.flatMap((seat, index) =>
    seat && sizes[index] < usualStock(rules) ? [[seat.id, sizes[index]]] : [],
  );
  return { ...choiceOf(preset, rules, info), handicaps: Object.fromEntries(handicaps), ...shown };
}
