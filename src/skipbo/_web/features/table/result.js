// The end of a round: who won, the score sheet, and the way on.
import { seatAvatar } from "../../board/cards.js";
import { isMatch } from "../../state/rules.js";
import { held, isHost } from "../../state/table.js";
import { navigate } from "../../ui/app.js";
import { actions, announce, button, holdOff, icon, muted } from "../../ui/elements.js";
import { h } from "../../ui/render.js";
import { listOf, naming, t } from "../../ui/text.js";
import { changes, offers, onward, roundOf } from "./progress.js";
import { remark } from "./words.js";

/** Each side's seats. @param {Dealt} state */
export function sides({ seats, rules }) {
  const count = rules.teams ? seats.length / 2 : seats.length;
  return Array.from({ length: count }, (_, side) => (rules.teams ? [side, side + count] : [side]));
}

/** Of the match once it is over, and otherwise of the round. @param {Dealt} state */
function winnersOf(state) {
  const isFinal = isMatch(state) && state.phase === "over";
  const winners = (isFinal ? state : state.result)?.winners ?? [];
  return { what: isFinal ? "match" : "round", winners, isTie: winners.length > sides(state)[0].length };
}

/** A loss or a tie gets no trophy. @param {Table} table */
export function isCheered(table) {
  const { winners, isTie } = winnersOf(table.shown);
  return !isTie && (table.shown.seat === null || held(table).some((seat) => winners.includes(seat)));
}

/** @param {Dealt} state @param {"review" | "replay"} page @param {number} deal */
export const lookBack = ({ code, seat }, page, deal) =>
  navigate(`p/${page}?table=${code}&deal=${deal}&seat=${seat ?? 0}`);

/** What shows that the cards were fixed at the deal. @param {Dealt} state */
export const proof = ({ seed, seed_hash }) =>
  h(
    "div",
    { class: "stack proof" },
    h("p", {}, t("result.proof_means")),
    h("p", {}, h("strong", {}, t("result.hash")), h("code", {}, seed_hash)),
    h("p", {}, h("strong", {}, t("result.seed")), seed ? h("code", {}, seed) : t("result.seed_later")),
    muted(t("result.proof_limits")),
  );

/** The points of every round, a column for each side. @param {Session} session */
export function scoreSheet({ state: { shown }, name }) {
  const { sheet, scores, scoring } = shown;
  /** @param {string} label @param {(seat: number) => number | string} points */
  const row = (label, points) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      sides(shown).map(([seat]) => h("td", {}, String(points(seat)))),
    );
  const heads = [t("result.round"), ...sides(shown).map((seats) => listOf(seats.map(name)))];
  const rows = sheet.map(({ winners, scores }, index) =>
    row(String(index + 1), (seat) =>
      scoring === "cards_left" || winners.includes(seat) ? scores[seat] : "–",
    ),
  );
  return h(
    "table",
    { class: "score-sheet" },
    scoring === "cards_left" && h("caption", { class: "muted" }, t("result.lowest_wins")),
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        heads.map((head) => h("th", { scope: "col" }, head)),
      ),
    ),
    h("tbody", {}, rows),
    h(
      "tfoot",
      {},
      row(t("result.total"), (seat) => scores[seat]),
    ),
  );
}

/** @param {Session} session */
function standings({ state: { shown }, name }) {
  const rows = sides(shown)
    .map((seats) => ({
      seats,
      count: seats.reduce((sum, seat) => sum + shown.view.seats[seat].stock_count, 0),
      out: seats.some((seat) => shown.seats[seat].resigned && !shown.result?.winners.includes(seat)),
    }))
    .sort((a, b) => +a.out - +b.out || a.count - b.count)
    .map(({ seats, count }) =>
      h(
        "li",
        {},
        seats.map((seat) => seatAvatar(shown.seats[seat], seat)),
        h("bdi", {}, listOf(seats.map(name))),
        h("span", { class: "muted" }, count ? t("result.cards_left", { count }) : t("result.stock_gone")),
      ),
    );
  return h("ol", { class: "standings" }, rows);
}

/** How the last round ended. @param {Session} session @param {boolean} isFinal whether a match ends with it */
function outcome({ state: { shown }, name }, isFinal) {
  const { scoring, round_time_left, seats, phase } = shown;
  const { stopped, blocked, points, winners } = /** @type {Result} */ (shown.result);
  const resigned = seats.flatMap(({ resigned, name }) => (resigned ? name : []));
  const gaveUp = resigned.length > 0 && naming("result.resigned", resigned);
  if (gaveUp && phase === "over") return [gaveUp];
  const how = stopped ? (round_time_left === 0 ? "time_up" : "stopped") : blocked && "blocked";
  const absent = winners.filter((seat) => seats[seat].missed);
  return [
    gaveUp,
    absent.length > 0 && t("result.won_by_bot", { names: listOf(absent.map(name)) }),
    isFinal && naming("result.last_round", winners.map(name)),
    how && t(`result.${how}`),
    scoring === "winner" && t("result.points", { count: points }),
  ];
}

/** @param {Session} session */
function waysOn(session) {
  const { state, call, company } = session;
  const { seats, deal, phase, host } = state.shown;
  const others = seats.filter((seat, at) => !seat.bot && !held(state).includes(at));
  const isReady = held(state).every((seat) => seats[seat].ready);
  // Those whom this device waits for, or who wait for it.
  const names = others.flatMap(({ name, ready, present, stand_in }) =>
    (isReady ? !ready && present && !stand_in : ready) ? name : [],
  );
  const news = t(isReady ? "result.waiting_for" : "result.ready", {
    names: listOf(names),
    count: names.length,
  });
  const ready = async () => {
    for (const by of held(state)) await call("POST tables/{code}/next", { body: { deal }, by });
  };
  const dealNow = () => call("POST tables/{code}/next", { body: { deal, now: true }, by: host });
  const round = roundOf(state);
  const isLostStage = round?.stage && !round.stage.stars.won;
  const label = t(phase !== "over" ? "result.next_round" : isLostStage ? "app.retry" : "result.rematch");
  const first = onward(state.shown, round);
  return [
    names.length > 0 &&
      seats.some(({ ready, bot }) => ready && !bot) &&
      h("p", { class: "muted", role: "status" }, news),
    first,
    !isReady
      ? button(label, ready, { kind: first ? "" : "primary", autofocus: !first, mounted: holdOff })
      : isHost(state) && button(t("result.deal_now"), dealNow, { mounted: holdOff }),
    phase === "over" && company?.betweenGames(session),
    isLostStage && button(t("progress.tour"), () => navigate("p/tour")),
    button(t("app.home"), () => navigate("")),
  ];
}

const CONFETTI = Array.from({ length: 24 }, (_, index) =>
  h("i", { class: `seat-${index % 6}`, vars: { across: Math.random(), delay: Math.random() } }),
);

/** @param {Session} session */
export function headline({ state, name }) {
  const { what, winners, isTie } = winnersOf(state.shown);
  const isOwn = held(state).length === 1 && winners.length === 1 && winners[0] === held(state)[0];
  return naming(isTie ? "result.tie" : `result.win_${what}`, isOwn ? [t("app.you")] : winners.map(name));
}

/** A bot that has won speaks, or else one that has lost. @param {Dealt} state */
function lastWord(state) {
  const { winners, isTie } = winnersOf(state);
  const bots = state.seats.filter(({ bot }) => bot);
  const winner = bots.find((seat) => winners.includes(state.seats.indexOf(seat)));
  const words = !isTie && remark(winner ?? bots[0], winner ? "won" : "lost");
  return words && h("p", { class: "remark muted" }, words);
}

/** @param {Session} session */
export function resultDialog(session) {
  const { state, name } = session;
  const [{ shown }, round] = [state, roundOf(state)];
  const [{ what, winners }, title] = [winnersOf(shown), headline(session)];
  const emblem = isCheered(state)
    ? [h("div", { class: "confetti" }, CONFETTI), h("span", { class: "cup" }, icon("cup"))]
    : h(
        "div",
        { class: "winners" },
        winners.map((seat) => seatAvatar(shown.seats[seat], seat)),
      );
  const body = [
    h(
      "div",
      { class: "winner", mounted: () => announce(title) },
      emblem,
      h("h3", {}, title),
      outcome(session, what === "match").map((text) => text && h("p", {}, text)),
      lastWord(shown),
    ),
    isMatch(shown) ? scoreSheet(session) : standings(session),
    round && changes(round, held(state).length > 1),
    h("div", { class: "actions ways-on" }, waysOn(session)),
    actions(
      button(t("result.review"), () => lookBack(shown, "review", shown.deal), { icon: "chart" }),
      button(t("result.replay"), () => lookBack(shown, "replay", shown.deal), { icon: "eye" }),
      round && offers(shown, round),
    ),
    shown.helped.length > 0 && muted(naming("result.helped", shown.helped.map(name))),
    h("details", {}, h("summary", {}, t("result.fair_deal")), proof(shown)),
  ];
  return { title: t(`result.${what}_over`), kind: "result", body };
}
