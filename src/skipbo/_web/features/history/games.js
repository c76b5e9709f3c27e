// The list of finished rounds. Those of a match stand together, under its result.
import { gameName } from "../../panels/games.js";
import { section } from "../../panels/page.js";
import { recordButton, recordLink } from "../../panels/records.js";
import { navigate } from "../../ui/app.js";
import { button, icon } from "../../ui/elements.js";
import { h } from "../../ui/render.js";
import { dateAndTime, dotted, listOf, naming, shownName, soloName, t } from "../../ui/text.js";

/** @param {"won" | "lost" | "uncounted"} outcome @param {string} title @param {unknown[]} notes */
const summary = (outcome, title, notes) => [
  h(
    "span",
    { class: `outcome ${outcome}` },
    icon({ won: "cup", lost: "close", uncounted: "pause" }[outcome]),
  ),
  h("span", {}, h("strong", {}, title), h("span", { class: "muted" }, dotted(...notes))),
];

/** @param {PastGame} game */
const othersIn = ({ seat, seats }) =>
  listOf(
    seats
      .filter((_, index) => index !== seat)
      .map(({ name, bot }) => (bot ? `${name} (${t(`app.level_${bot}`)})` : shownName(name))),
  );

/** @param {PastGame} game */
function gameRow(game) {
  const { code, deal, seat, won, counted, finished, rules, preset, match } = game;
  const notes = [
    dateAndTime(finished),
    preset && gameName({ ...game, preset }),
    game.stopped && t("history.stopped"),
    game.resigned && t("history.resigned"),
    game.helped && t("history.with_help"),
    !counted && game.stood_in && t("history.by_stand_in"),
  ];
  const outcome = counted ? (won ? "won" : "lost") : "uncounted";
  const title = match
    ? t(`history.round_${outcome}`, { round: match.round })
    : t(`history.game_${outcome}`, { names: othersIn(game) });
  const onclick = () => navigate(`p/review?table=${code}&deal=${deal}&seat=${seat}`);
  return h(
    "li",
    {},
    h("button", { type: "button", class: "row", onclick }, summary(outcome, title, notes)),
    rules && recordLink(code, deal),
  );
}

/** @param {PastGame} game one of its rounds @param {VNode} rounds */
function matchRow(game, rounds) {
  const { seat, seats, match } = game;
  const { winners, scores = [], resigned = [] } = match?.result ?? {};
  const outcome = winners ? (winners.includes(seat) ? "won" : "lost") : "uncounted";
  /** @param {number[]} some */
  const people = (some) => ({
    names: listOf(some.map((each) => shownName(seats[each].name))),
    count: some.length,
  });
  const notes = [
    winners?.length && outcome === "lost" && t("history.match_winner", people(winners)),
    resigned.length > 0 &&
      naming(
        "history.match_resigned",
        resigned.map((each) => soloName(seats[each].name, each === seat)),
      ),
    winners &&
      t("history.match_points", {
        scores: [scores[seat], ...scores.filter((_, each) => each !== seat)].join(" – "),
      }),
  ];
  const head = summary(outcome, t(`history.match_${outcome}`, { names: othersIn(game) }), notes);
  return h("li", { class: "match" }, h("div", { class: "row" }, head), rounds);
}

/** @param {PastGame[]} games @param {false | (() => unknown)} showOlder */
export function gameList(games, showOlder) {
  const rows = games.map((game) => {
    const rounds = games.filter(({ match }) => match && match.id === game.match?.id);
    return game.match
      ? game === rounds[0] && matchRow(game, h("ol", { class: "rows" }, rounds.map(gameRow)))
      : gameRow(game);
  });
  const older = showOlder && button(t("history.older"), showOlder);
  return section(t("history.games"), h("ol", { class: "rows games" }, rows), older, recordButton());
}
