// The end of a round: who won, the score sheet, and the way on.
/** @import { Table } from "./table.js" */

import { avatar } from "../../board/cards.js";
import { sound } from "../../board/sound.js";
import { attempt } from "../../lib/api.js";
import { closeDialogs, isTyping, openDialog } from "../../lib/dialog.js";
import { announce, button, fill, h, holdOff, icon, refill, setVariables } from "../../lib/dom.js";
import { needStyles } from "../../lib/load.js";
import { navigate } from "../../lib/router.js";
import { listOf, needText, t } from "../../lib/text.js";
import { isMatch } from "../../shared/goal.js";
import { joinButton, sitOutButton, standingsButton } from "../../shared/lasting.js";
import { resultOffers } from "./offers.js";
import { proof } from "./proof.js";

needStyles("screens/table/extras.css");
needText("result");

/** Each side's seats. @param {import("../../lib/types.js").Dealt} state */
function sides({ seats, rules }) {
  const count = rules.teams ? seats.length / 2 : seats.length;
  return Array.from({ length: count }, (_, side) => (rules.teams ? [side, side + count] : [side]));
}

/** How many sides have not resigned. @param {import("../../lib/types.js").Dealt} state */
export const sidesLeft = (state) =>
  sides(state).filter((side) => {
    const people = side.map((seat) => state.seats[seat]).filter(({ bot }) => !bot);
    return !people.length || people.some(({ resigned }) => !resigned);
  }).length;

/** @param {Table} table @param {number[]} seats */
const names = (table, seats) => listOf(seats.map((seat) => table.name(seat)));

/** The points of every round, a column for each side. @param {Table} table */
export function scoreSheet(table) {
  const { sheet, scores, scoring } = table.state;
  const columns = sides(table.state);
  /** @param {string} label @param {(seat: number) => number | string} points */
  const row = (label, points) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      ...columns.map(([seat]) => h("td", {}, String(points(seat)))),
    );
  const heads = columns.map((seats) => h("th", { scope: "col" }, names(table, seats)));
  return h(
    "table",
    { class: "score-sheet" },
    scoring === "cards_left" && h("caption", { class: "muted" }, t("result.lowest_wins")),
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, t("result.round")), ...heads)),
    h(
      "tbody",
      {},
      ...sheet.map((round, index) =>
        row(String(index + 1), (seat) =>
          scoring === "cards_left" || round.winners.includes(seat) ? round.scores[seat] : "–",
        ),
      ),
    ),
    h(
      "tfoot",
      {},
      row(t("result.total"), (seat) => scores[seat]),
    ),
  );
}

/** @param {Table} table */
function standings(table) {
  const rows = sides(table.state)
    .map((seats) => ({
      seats,
      count: seats.reduce((sum, seat) => sum + table.state.view.seats[seat].stock_count, 0),
      out: seats.some(
        (seat) => table.state.seats[seat].resigned && !table.state.result?.winners.includes(seat),
      ),
    }))
    .sort((a, b) => +a.out - +b.out || a.count - b.count)
    .map(({ seats, count }) =>
      h(
        "li",
        {},
        ...seats.map((seat) => avatar(table.name(seat), seat)),
        h("bdi", {}, names(table, seats)),
        h("span", { class: "muted" }, count ? t("result.cards_left", { count }) : t("result.stock_gone")),
      ),
    );
  return h("ol", { class: "standings" }, ...rows);
}

/** @param {Table} table @param {number[]} winners @param {"round" | "match"} what */
function headline(table, winners, what) {
  const { held } = table.connection;
  if (held.length === 1 && winners.length === 1 && winners[0] === held[0]) return t(`result.you_win_${what}`);
  if (winners.length > sides(table.state)[0].length) return t("result.tie", { names: names(table, winners) });
  return t(`result.win_${what}`, { names: names(table, winners), count: winners.length });
}

/** How the last round ended. @param {Table} table @param {import("../../lib/types.js").Result} result @param {boolean} over whether a match ends with it */
function outcome(table, { stopped, blocked, points, winners }, over) {
  const { scoring, round_time_left, seats, phase } = table.state;
  const resigned = seats.flatMap(({ resigned }, seat) => (resigned ? seat : []));
  const gaveUp =
    resigned.length > 0 && t("result.resigned", { names: names(table, resigned), count: resigned.length });
  if (gaveUp && phase === "over") return [h("p", {}, gaveUp)];
  const how = stopped ? (round_time_left === 0 ? "time_up" : "stopped") : blocked && "blocked";
  const absent = winners.filter((seat) => seats[seat].missed);
  return [
    gaveUp,
    absent.length > 0 && t("result.won_by_bot", { names: names(table, absent) }),
    over && t("result.last_round", { names: names(table, winners) }),
    how && t(`result.${how}`),
    scoring === "winner" && t("result.points", { count: points }),
  ].map((text) => text && h("p", {}, text));
}

/** The button that asks for the next deal. @param {Table} table */
function nextButton({ connection, state }) {
  const waiting = connection.held.every((seat) => state.seats[seat].ready);
  const ready = attempt(async () => {
    for (const seat of connection.held) await connection.request("/next", { deal: state.deal }, { seat });
  });
  if (!waiting)
    return button(t(state.phase === "over" ? "result.rematch" : "result.next_round"), ready, {
      kind: "primary",
    });
  const dealNow = attempt(() =>
    connection.request("/next", { deal: state.deal, now: true }, { seat: state.host }),
  );
  return connection.isHost && button(t("result.deal_now"), dealNow);
}

/** @param {Table} table */
function waysOn(table) {
  const { connection, state } = table;
  const slow = state.seats.flatMap((seat, index) =>
    !seat.bot && seat.present && !seat.stand_in && !seat.ready && !connection.held.includes(index)
      ? index
      : [],
  );
  const lasts = state.title && state.phase === "over";
  const toLobby = attempt(() => connection.request("/lobby", {}, { seat: state.host }));
  return [
    slow.length > 0 &&
      state.seats.some((seat) => seat.ready && !seat.bot) &&
      h("p", { class: "muted", role: "status" }, t("result.waiting_for", { names: names(table, slow) })),
    nextButton(table),
    lasts && !connection.held.length && joinButton(connection),
    lasts && standingsButton(connection),
    lasts && !state.solo && connection.held.length > 0 && sitOutButton(connection),
    state.solo && button(t("app.home"), () => navigate("")),
    !state.solo && connection.isHost && state.phase === "over" && button(t("result.change_table"), toLobby),
  ];
}

function confetti() {
  const pieces = Array.from({ length: 24 }, (_, index) =>
    setVariables(h("i", { class: `seat-${index % 6}` }), { across: Math.random(), delay: Math.random() }),
  );
  return h("div", { class: "confetti" }, ...pieces);
}

/** @param {Table} table */
export function attach(table) {
  const ways = h("div", { class: "actions ways-on" });
  const onBoard = h("div", { class: "extra-actions" });
  table.actions.append(onBoard);
  let [announced, seen] = ["", 0];
  /** @type {HTMLDialogElement | undefined} */
  let dialog;
  /** @type {string | null | undefined} */
  let offered;

  function open() {
    const { result, phase, seat } = table.state;
    if (!result) return;
    closeDialogs();
    const match = isMatch(table.state);
    const what = match && phase === "over" ? "match" : "round";
    const { winners } = what === "match" ? table.state : result;
    const title = headline(table, winners, what);
    const cheer = seat === null || table.connection.held.some((held) => winners.includes(held));
    dialog = openDialog(
      t(`result.${what}_over`),
      "result",
      h(
        "div",
        { class: "winner" },
        cheer && confetti(),
        h("span", { class: cheer ? "cup" : `cup seat-${winners[0]}` }, icon("cup")),
        h("h3", {}, title),
        ...outcome(table, result, what === "match"),
      ),
      match ? scoreSheet(table) : standings(table),
      ways,
      ...resultOffers(table),
      h("details", {}, h("summary", {}, t("result.fair_deal")), proof(table)),
    );
    ways.querySelector("button")?.focus({ preventScroll: true });
    announce(title);
    return cheer;
  }

  function update() {
    const { result, deal, phase, seats, host, title } = table.state;
    if (!result) {
      dialog?.close();
      announced = "";
      return fill(onBoard);
    }
    refill(ways, [deal, phase, seats, host, title], () => waysOn(table));
    if (offered !== ways.querySelector("button")?.textContent) holdOff(ways);
    offered = ways.querySelector("button")?.textContent;
    if (announced === phase + deal) return;
    announced = phase + deal;
    fill(onBoard, button(t("result.show"), open, { kind: "primary", icon: "cup" }));
    holdOff(ways);
    if (!isTyping()) sound(open() ? "win" : "end");
  }

  /** A finished game stays on the start screen until then. */
  function markSeen() {
    const { phase, deal, seat } = table.state;
    if (phase !== "over" || seat === null || document.hidden || seen === deal) return;
    seen = deal;
    for (const held of table.connection.held)
      table.connection.request("/seen", {}, { seat: held }).catch(() => {
        seen = 0;
      });
  }

  document.addEventListener("visibilitychange", markSeen, { signal: table.signal });
  for (const each of [update, markSeen]) {
    table.addEventListener("shown", each);
    each();
  }
}
