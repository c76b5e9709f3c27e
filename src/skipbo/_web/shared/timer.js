// The turn timer, in words.
import { language } from "../lib/text.js";

/** @type {[string, number][]} */
const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

/** Whether people play here when they find the time, against a deadline. @param {number | null} timer */
export const isSlow = (timer) => (timer ?? 0) >= 3600;

/** @param {number} count @param {string} unit @param {"long" | "short"} unitDisplay */
const inUnits = (count, unit, unitDisplay) =>
  count.toLocaleString(language, { style: "unit", unit, unitDisplay });

/** @param {number} seconds */
export function exactly(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0) ?? UNITS[3];
  return inUnits(seconds / size, unit, "long");
}

/** Rounded down, so that nobody counts on time that they do not have. @param {number} seconds @param {"long" | "short"} style */
export function roughly(seconds, style = "long") {
  const [unit, size] = UNITS.find(([, size]) => seconds >= (size > 3600 ? 2 : 1) * size) ?? UNITS[3];
  return inUnits(Math.floor(seconds / size), unit, style);
}
