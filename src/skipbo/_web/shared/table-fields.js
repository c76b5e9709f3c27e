import { OFFLINE } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { choice } from "../lib/form.js";
import { needText, t } from "../lib/text.js";
import { exactly, isSlow } from "./timer.js";

needText("lobby");

/** @param {number | null} timer @param {(seconds: number | null) => unknown} choose */
export function timerField(timer, choose) {
  const slow = OFFLINE ? [] : [3600, 86400, 3 * 86400];
  /** @type {[number | null, string][]} */
  const options = [...new Set([null, 30, 60, 120, 300, ...slow, timer])].map((seconds) => [
    seconds,
    seconds ? exactly(seconds) : t("lobby.never"),
  ]);
  return h(
    "div",
    {},
    choice("timer", t("lobby.timer"), timer, options, choose),
    !OFFLINE && h("p", { class: "muted" }, t(isSlow(timer) ? "lobby.slow_timer" : "lobby.turn_a_day")),
  );
}
