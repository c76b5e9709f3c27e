// News that matters in the lobby and at the table alike, wherever there are other people.
/** @import { State } from "../lib/types.js" */
/** @import { Connection } from "./connection.js" */
import { OFFLINE, toast } from "../lib/api.js";
import { h, iconButton, refill } from "../lib/dom.js";
import { needStyles } from "../lib/load.js";
import { recall, remember } from "../lib/storage.js";
import { listOf, needText, t } from "../lib/text.js";
import { claimNotices, settleClaim } from "./claims.js";

needStyles("shared/notices.css");
needText("company", "result");

/** @param {State} state @param {string} id */
const nameOf = ({ seats }, id) => seats.find((person) => person?.id === id)?.name;

/** @param {State} state @param {string} id */
export const seatGiven = (state, id) => t("company.gave_seat", { name: nameOf(state, id) ?? "" });

/** How a round ended, if the table has gone on before this device showed it. @param {State} state */
function missedResult(state) {
  const { code, previous, deal, phase, seat } = state;
  if (seat === null || document.hidden) return "";
  const firstUnseen = recall(`unseen.${code}`, Infinity);
  remember(`unseen.${code}`, phase === "playing" ? deal : deal + 1);
  if (!previous || previous.deal < firstUnseen) return "";
  const { match_winners, winners, points } = previous;
  const names = (match_winners.length ? match_winners : winners).map((id) => nameOf(state, id) ?? "?");
  const key = match_winners.length ? "company.missed_match" : "company.missed_round";
  return t(key, { names: listOf(names), count: names.length, points });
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
    if (!OFFLINE && hostId && host && host.id !== hostId) toast(t("company.new_host", { name: host.name }));
    hostId = host?.id;
    missed = missedResult(state) || missed;
    const dismiss = () => {
      [missed, toldToWait] = ["", true];
      update();
    };
    const claims = claimNotices(connection, state);
    const mustWait = state.title && state.seat === null && ["playing", "between"].includes(state.phase);
    const news = missed || (mustWait && !toldToWait && !claims.length && t("company.under_way"));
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
    ({ gave }) => gave && connection.state && toast(seatGiven(connection.state, gave)),
    signal,
  );
  update();
}
