import { choice } from "../lib/form.js";
import { language, needText, t } from "../lib/text.js";

needText("lobby");

/** @type {[string, number][]} */
const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

/** @param {number} seconds */
function duration(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0) ?? UNITS[3];
  return (seconds / size).toLocaleString(language, { style: "unit", unit, unitDisplay: "long" });
}

/** @param {number | null} timer @param {(seconds: number | null) => unknown} choose */
export function timerField(timer, choose) {
  /** @type {[number | null, string][]} */
  const options = [...new Set([null, 30, 60, 120, 300, 3600, 86400, timer])].map((seconds) => [
    seconds,
    seconds ? duration(seconds) : t("lobby.never"),
  ]);
  return choice("timer", t("lobby.timer"), timer, options, choose);
}
