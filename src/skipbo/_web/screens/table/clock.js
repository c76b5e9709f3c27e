// The clock of a round that has a time limit.
import { announce, h } from "../../lib/dom.js";
import { t } from "../../lib/text.js";

/** @param {import("./table.js").Table} table */
export function attach(table) {
  const clock = h("b", { class: "clock", role: "timer", "aria-label": t("table.time_left") });
  const timeUp = h("p", { class: "time-up", hidden: true });
  table.news.before(clock);
  table.board.closest(".table")?.append(timeUp);
  let [timed, deadline] = [0, Infinity];

  function tick() {
    const { round_time_left, result, view, seats } = table.state;
    const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    clock.hidden = round_time_left === null || Boolean(result);
    timeUp.hidden = clock.hidden || left > 0;
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    const starter = (view.turn + seats.length - (view.turns % seats.length)) % seats.length;
    const words = timeUp.hidden ? "" : t("table.time_up", { name: table.name(starter) });
    if (words && words !== timeUp.textContent) announce(words);
    timeUp.textContent = words;
  }

  function set() {
    const { deal, round_time_left } = table.state;
    // A state is shown some time after it was sent, so the earliest deadline is the truest.
    deadline = Math.min(
      deal === timed ? deadline : Infinity,
      Date.now() + 1000 * (round_time_left ?? Infinity),
    );
    timed = deal;
    tick();
  }

  const ticking = setInterval(tick, 250);
  table.signal.addEventListener("abort", () => clearInterval(ticking));
  table.addEventListener("shown", set);
  set();
}
