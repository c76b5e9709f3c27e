// What has happened since this device last showed the table.
import { recall, remember } from "../../../state/storage.js";
import { held, isSlow, newest } from "../../../state/table.js";
import { announce } from "../../../ui/elements.js";
import { h } from "../../../ui/render.js";
import { t } from "../../../ui/text.js";
import { dock, entries } from "../view.js";
import { inShort } from "../words.js";

/** Milliseconds. Where people play together, a shorter look elsewhere needs no recap. */
const A_GLANCE = 60000;

/** @param {State} state */
export function noteLook({ code, deal, moves, seat }) {
  if (!document.hidden && seat !== null) remember(`looked.${code}`, { deal, moves, at: Date.now() });
}

/** @param {Session} session @param {{deal: number, moves: number, at: number} | null} looked */
async function recap(session, looked) {
  const { timer, solo, view } = newest(session.state);
  if (solo || !view || !(isSlow(timer) || (looked && Date.now() - looked.at > A_GLANCE))) return;
  const log = await session.catchUp();
  const state = await session.call("GET tables/{code}").catch(() => null);
  const own = state?.seats[state.seat ?? -1];
  if (!log || !own || state.deal !== log.deal) return;
  const ownLast =
    own.missed || own.stand_in
      ? -1
      : log.events.findLastIndex(({ seat }) => held(session.state).includes(seat));
  const events = log.events.slice(Math.max(ownLast + 1, looked?.deal === log.deal ? looked.moves : 0));
  // An open chat stays open.
  if (events.length && session.state.dock !== "chat")
    session.set({ recap: { state, events }, dock: "recap" });
}

/** @param {Session} session */
export function followRecap(session) {
  const key = `looked.${session.state.code}`;
  function onVisibility() {
    const looked = recall(key, /** @type {Parameters<typeof recap>[1]} */ (null));
    if (document.hidden) return remember(key, looked && { ...looked, at: Date.now() });
    recap(session, looked);
    noteLook(newest(session.state));
  }
  addEventListener("visibilitychange", onVisibility, { signal: session.signal });
  if (!document.hidden) onVisibility();
}

/** @param {Session} session */
export function recapPanel(session) {
  const { state, events } = /** @type {NonNullable<Table["recap"]>} */ (session.state.recap);
  const missed = [...new Set(events.map(({ seat }) => seat))]
    .filter((seat) => state.seats[seat]?.missed)
    .map((seat) =>
      t(seat === state.seat ? "multiplayer.you_missed" : "multiplayer.they_missed", {
        name: session.name(seat),
      }),
    );
  const summary = [...missed, inShort(events, session.state.shown.seats)].join(" ").trim();
  return dock(
    session,
    t("multiplayer.recap"),
    h(
      "div",
      { class: "moves recap", tabindex: 0 },
      h("p", { key: summary, mounted: () => announce(summary) }, summary),
      h("ol", {}, entries(session, events)),
    ),
  );
}
