// The list of finished rounds. Those of a match stand together, under its result.
/** @import { History, PastGame } from "../../lib/types.js" */
import { attempt } from "../../lib/api.js";
import { button, h, icon } from "../../lib/dom.js";
import { navigate } from "../../lib/router.js";
import { language, listOf, shownName, t } from "../../lib/text.js";
import { recordLink } from "../../shared/coach/download.js";
import { section } from "../../shared/coach/page.js";
import { recordButton } from "../../shared/coach/round.js";
import { askHistory } from "./your-data.js";

const GAMES_SHOWN = 8;
const GAMES_AT_A_TIME = 50;

/** @param {"won" | "lost" | "uncounted"} outcome @param {string} title @param {unknown[]} notes */
const summary = (outcome, title, notes) => [
  h(
    "span",
    { class: `outcome ${outcome}` },
    icon({ won: "cup", lost: "close", uncounted: "pause" }[outcome]),
  ),
  h("span", {}, h("strong", {}, title), h("span", { class: "muted" }, notes.filter(Boolean).join(" · "))),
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
    new Date(finished * 1000).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" }),
    preset && t(`app.preset_${preset}`),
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
    h("button", { type: "button", class: "row", onclick }, ...summary(outcome, title, notes)),
    rules && recordLink(code, deal, "icon-button"),
  );
}

/** @param {PastGame} game one of its rounds @param {HTMLElement} rounds */
function matchRow(game, rounds) {
  const { seat, seats, match } = game;
  const { winners, scores = [], resigned = [] } = match?.result ?? {};
  const outcome = winners ? (winners.includes(seat) ? "won" : "lost") : "uncounted";
  /** @param {number[]} some */
  const named = (some) => ({
    names: listOf(some.map((each) => shownName(seats[each].name))),
    count: some.length,
  });
  const notes = [
    winners?.length && outcome === "lost" && t("history.match_winner", named(winners)),
    resigned.length > 0 && t("history.match_resigned", named(resigned)),
    winners &&
      t("history.match_points", {
        scores: [scores[seat], ...scores.filter((_, each) => each !== seat)].join(" – "),
      }),
  ];
  const head = summary(outcome, t(`history.match_${outcome}`, { names: othersIn(game) }), notes);
  return h("li", { class: "match" }, h("div", { class: "row" }, ...head), rounds);
}

/** @param {History} history */
export function gameList({ games, older }) {
  const [waiting, list] = [games.slice(GAMES_SHOWN), h("ol", { class: "rows games" })];
  /** @type {Map<string, HTMLElement>} */
  const matches = new Map();
  /** @param {PastGame} game */
  function add(game) {
    const id = game.match?.id ?? "";
    if (id && !matches.has(id)) {
      const rounds = h("ol", { class: "rows" });
      matches.set(id, rounds);
      list.append(matchRow(game, rounds));
    }
    return (matches.get(id) ?? list).appendChild(gameRow(game));
  }
  games.slice(0, GAMES_SHOWN).forEach(add);
  let cursor = older;
  async function showOlder() {
    if (!waiting.length && cursor) {
      /** @type {History} */
      const page = await askHistory(`?before=${cursor}`);
      waiting.push(...page.games);
      cursor = page.older;
    }
    const rows = waiting.splice(0, GAMES_AT_A_TIME).map(add);
    rows[0]?.querySelector("button")?.focus({ preventScroll: true });
    if (!waiting.length && !cursor) more.remove();
  }
  const more = button(t("history.older"), attempt(showOlder));
  return section(t("history.games"), list, (waiting.length > 0 || cursor !== null) && more, recordButton());
}
