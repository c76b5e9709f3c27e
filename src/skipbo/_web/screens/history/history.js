// The page /p/history: this player's games and figures.
/** @import { History } from "../../lib/types.js" */
import { button, fill, h, setVariables } from "../../lib/dom.js";
import { navigate } from "../../lib/router.js";
import { needText, t } from "../../lib/text.js";
import { section, showPage } from "../../shared/coach/page.js";
import { recordButton } from "../../shared/coach/round.js";
import { percent } from "../../shared/coach/words.js";
import { household, sync } from "../../shared/household.js";
import { peopleSwitch } from "../../shared/people.js";
import { personSection } from "./devices.js";
import { gameList } from "./games.js";
import { sameButtons } from "./same.js";
import { askHistory, dataSection } from "./your-data.js";

needText("history");

const GAMES_CHARTED = 30;

/** @param {History} history */
function totals({ rounds, won, matches, matches_won }) {
  /** @param {string} figure @param {string} label */
  const total = (figure, label) => h("li", {}, h("b", {}, figure), h("span", { class: "muted" }, label));
  return h(
    "ul",
    { class: "totals" },
    total(String(rounds), t("history.rounds")),
    total(String(won), t("history.won")),
    total(rounds ? percent(won / rounds) : "–", t("history.win_rate")),
    matches > 0 &&
      total(t("history.won_of", { won: matches_won, rounds: matches }), t("history.matches_won")),
  );
}

/** @param {History} history */
function againstBots({ bots }) {
  const rows = bots.map(({ level, rounds, won }) =>
    h(
      "li",
      {},
      h("span", {}, t(`app.level_${level}`)),
      setVariables(h("span", { class: "meter" }), { share: won / rounds }),
      h("span", {}, t("history.won_of", { won, rounds })),
    ),
  );
  return rows.length > 0 && section(t("history.bots"), h("ul", { class: "meters" }, ...rows));
}

/** @param {History} history */
function headToHead(history) {
  const { head_to_head } = history;
  /** @param {string} id */
  const nameNow = (id) => household().people.find((person) => person.id === id)?.name;
  const anyMatch = head_to_head.some(({ match_wins }) => match_wins.some(Boolean));
  const heads = [
    t("history.pair"),
    t("history.wins"),
    t("history.rounds"),
    ...(anyMatch ? [t("history.matches")] : []),
  ];
  const rows = head_to_head.map(({ names, people, wins, rounds, match_wins }) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        h("bdi", {}, nameNow(people[0]) ?? names[0]),
        " – ",
        h("bdi", {}, nameNow(people[1]) ?? names[1]),
      ),
      h("td", {}, h("b", {}, wins.join(" – "))),
      h("td", {}, String(rounds)),
      anyMatch && h("td", {}, match_wins.some(Boolean) && h("b", {}, match_wins.join(" – "))),
    ),
  );
  const head = h("thead", {}, h("tr", {}, ...heads.map((text) => h("th", { scope: "col" }, text))));
  return (
    rows.length > 0 &&
    section(
      t("history.head_to_head"),
      h("table", { class: "pairs" }, head, h("tbody", {}, ...rows)),
      sameButtons(history),
    )
  );
}

/** The share of decisions that were mistakes, round by round. @param {History} history */
function mistakes({ games, unreviewed }) {
  const reviews = games
    .flatMap(({ review, counted }) => (counted && review?.decisions ? review : []))
    .slice(0, GAMES_CHARTED);
  const shares = reviews.map((review) => review.mistakes / review.decisions).reverse();
  const most = Math.ceil(Math.max(0.1, ...shares) * 10) / 10;
  const bars = shares.map((share) => setVariables(h("i"), { size: share / most }));
  const ticks = [most, most / 2, 0].map((share) => h("span", {}, percent(share)));
  return [
    h("p", { class: "muted" }, t("history.mistakes_about")),
    bars.length > 0 &&
      h(
        "div",
        { class: "plot", role: "img", "aria-label": shares.map((share) => percent(share)).join(", ") },
        h("div", { class: "ticks" }, ...ticks),
        h("div", { class: "bars" }, ...bars),
      ),
    unreviewed > 0 && h("p", { class: "muted" }, t("history.reviewing", { count: unreviewed })),
  ];
}

/** Have the newest rounds reviewed, a few at a time, for as long as the page is open. @param {History} history @param {HTMLElement} place @param {AbortSignal} signal */
async function keepReviewing(history, place, signal) {
  let now = history;
  while (
    now.unreviewed &&
    now.games.slice(0, GAMES_CHARTED).some((game) => !game.review) &&
    !signal.aborted
  ) {
    const before = now.unreviewed;
    await askHistory("/reviews", { method: "POST" });
    now = await askHistory();
    fill(place, ...mistakes(now));
    if (now.unreviewed >= before) break;
  }
  return now;
}

/** @type {import("../../lib/router.js").Screen["show"]} */
export async function show(root, _match, signal) {
  await sync();
  /** @type {History} */
  const history = await askHistory();
  if (signal.aborted) return;
  const page = showPage(root, t("history.title"));
  const about = [personSection(!history.head_to_head.length && sameButtons(history)), dataSection(history)];
  if (!history.games.length) {
    const play = button(t("history.play"), () => navigate(""), { kind: "primary" });
    return fill(
      page,
      peopleSwitch(),
      section(
        t("history.games"),
        h("p", {}, t("history.empty")),
        h("div", { class: "actions" }, play, recordButton()),
      ),
      ...about,
    );
  }
  const trend = h("div", { class: "stack" }, ...mistakes(history));
  fill(
    page,
    peopleSwitch(),
    totals(history),
    againstBots(history),
    headToHead(history),
    history.rounds > 0 && section(t("history.mistakes"), trend),
    gameList(history),
    ...about,
  );
  // A busy coach is no failure: the rest is reviewed on the next visit.
  keepReviewing(history, trend, signal).then(
    (now) => fill(trend, ...mistakes({ ...now, unreviewed: 0 })),
    () => {},
  );
}
