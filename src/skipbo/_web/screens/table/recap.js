// What has happened since this device last showed the table.
/** @import { GameEvent } from "../../lib/types.js" */
import { announce, h } from "../../lib/dom.js";
import { recall, remember } from "../../lib/storage.js";
import { t } from "../../lib/text.js";
import { isSlow } from "../../shared/timer.js";

/** Milliseconds. Where people play together, a shorter look elsewhere needs no recap. */
const A_GLANCE = 60000;

/** @param {import("./table.js").Table} table */
export function addRecap(table) {
  const { connection, signal } = table;
  const key = `looked.${connection.code}`;
  const panel = h("div", { class: "moves recap", tabindex: 0 });
  const close = () => panel.isConnected && table.toggleDock("", panel);
  let [shownAt, shownDeal] = ["", 0];

  function note() {
    const { deal, moves, view, seat } = table.state;
    if (!document.hidden) remember(key, { deal, moves, at: Date.now() });
    // Not in the player's own turn, where the board must stay under their finger.
    if (shownDeal !== deal || (shownAt !== table.turnKey && view.turn !== seat)) close();
  }

  /** @param {{deal: number, moves: number, at: number} | null} looked */
  async function show(looked) {
    const { timer } = table.state;
    if (!isSlow(timer) && !(looked && Date.now() - looked.at > A_GLANCE)) return;
    const log = await connection.request("/log").catch(() => null);
    const state = await connection.request("").catch(() => null);
    if (!log || state?.deal !== log.deal || state.seat === null || signal.aborted) return;
    /** @type {GameEvent[]} */
    const events = log.events;
    const { missed, stand_in } = state.seats[state.seat];
    const ownLast =
      missed || stand_in ? -1 : events.findLastIndex(({ seat }) => connection.held.includes(seat));
    const since = events.slice(Math.max(ownLast + 1, looked && looked.deal === log.deal ? looked.moves : 0));
    if (!since.length) return;
    const rests = missed && state.time_left === null && state.phase === "playing" && isSlow(timer);
    const summary = [
      ...[...new Set(since.map(({ seat }) => seat))]
        .filter((seat) => state.seats[seat].missed)
        .map((seat) =>
          seat === state.seat
            ? t("multiplayer.you_missed")
            : t("multiplayer.they_missed", { name: table.name(seat) }),
        ),
      table.log.inShort(since),
      rests && t("multiplayer.rests", { name: table.name(state.view.turn) }),
    ]
      .filter(Boolean)
      .join(" ");
    panel.replaceChildren(h("p", {}, summary), h("ol", {}, ...since.map((event) => table.log.entry(event))));
    [shownAt, shownDeal] = [table.turnKey, log.deal];
    if (!panel.isConnected) table.toggleDock(t("multiplayer.recap"), panel);
    announce(summary);
  }

  function onVisibility() {
    const looked = recall(key, /** @type {Parameters<typeof show>[0]} */ (null));
    if (document.hidden) return remember(key, looked && { ...looked, at: Date.now() });
    show(looked);
    note();
  }

  document.addEventListener("visibilitychange", onVisibility, { signal });
  table.addEventListener("shown", note);
  if (!document.hidden) onVisibility();
}
