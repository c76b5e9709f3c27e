// News that matters in the lobby and at the table alike, wherever there are other people.
/** @import { State } from "../lib/types.js" */
/** @import { Connection } from "./connection.js" */
import { OFFLINE, toast } from "../lib/api.js";
import { h, iconButton, refill } from "../lib/dom.js";
import { needStyles } from "../lib/load.js";
import { recall, remember } from "../lib/storage.js";
import { listOf, needText, shownName, t } from "../lib/text.js";
import { claimNotices, settleClaim } from "./claims.js";
import { isSlow } from "./timer.js";

needStyles("shared/notices.css");
needText("multiplayer", "result");

/** The words for a line that says that a seat has changed hands. @param {State} state @param {Partial<import("../lib/types.js").ChatLine>} line */
export function handover({ seats }, { gave, took_back, name = "" }) {
  if (took_back) return t("multiplayer.took_back", { name });
  return (
    gave && t("multiplayer.gave_seat", { name: seats.find((person) => person?.id === gave)?.name ?? "" })
  );
}

/** How a round ended, if the table has gone on before this device showed it. @param {State} state */
function missedResult({ code, previous, deal, phase, seat, seats, timer }) {
  if (document.hidden) return "";
  const unasked = seats[seat ?? -1]?.unasked && phase === "playing";
  const firstUnseen = recall(`unseen.${code}`, unasked ? 0 : Infinity);
  remember(`unseen.${code}`, phase === "playing" ? deal : deal + 1);
  if (seat === null || !previous || previous.deal < firstUnseen) return "";
  const { match_winners, winners, points, resigned } = previous;
  /** @param {string[]} ids */
  const named = (ids) => ({
    names: listOf(ids.map((id) => shownName(previous.names[id] ?? "?"))),
    count: ids.length,
    points,
  });
  return [
    match_winners.length
      ? t("multiplayer.missed_match", named(match_winners))
      : t("multiplayer.missed_round", named(winners)),
    resigned.length > 0 && t("result.resigned", named(resigned)),
    unasked && isSlow(timer) && t("multiplayer.unasked"),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Connection} connection @param {AbortSignal} signal */
export function showNotices(connection, signal) {
  // Not dialogs: these come unasked, and must not catch a tap or a key meant for a card.
  const notices = h("div", { class: "notices", role: "status" });
  // Nothing outside an open dialog can be pressed, so they go inside it.
  const keepOnTop = () => {
    const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    if (notices.parentNode !== top) top.append(notices);
  };
  const dialogs = new MutationObserver(keepOnTop);
  dialogs.observe(document.body, { childList: true });
  keepOnTop();
  signal.addEventListener("abort", () => {
    dialogs.disconnect();
    notices.remove();
  });
  let [missed, toldToWait] = ["", false];
  /** @type {string | undefined} */
  let hostId;

  function update() {
    const state = /** @type {State} */ (connection.state);
    const host = state.seats[state.host ?? -1];
    if (!OFFLINE && hostId && host && host.id !== hostId)
      toast(t("multiplayer.new_host", { name: host.name }));
    hostId = host?.id;
    missed = missedResult(state) || missed;
    const dismiss = () => {
      [missed, toldToWait] = ["", true];
      update();
    };
    const claims = claimNotices(connection, state, update);
    const mustWait = state.title && state.seat === null && ["playing", "between"].includes(state.phase);
    const news = missed || (mustWait && !toldToWait && !claims.length && t("multiplayer.under_way"));
    const all = news ? [...claims, [h("p", {}, news), iconButton("close", t("app.close"), dismiss)]] : claims;
    refill(
      notices,
      all.map(([text]) => text.textContent),
      () => all.map((parts) => h("div", { class: "sheet" }, ...parts)),
    );
    settleClaim(connection).catch(() => {}); // The next state tries again.
  }

  connection.on("state", update, signal);
  connection.on(
    "said",
    (line) => {
      const words = connection.state && handover(connection.state, line);
      if (words) toast(words);
    },
    signal,
  );
  update();
}
