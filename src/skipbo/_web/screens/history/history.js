// The page /p/history: this player's games and figures.
/** @import { History, PastGame } from "../../lib/types.js" */
import { attempt } from "../../lib/api.js";
import { button, fill, h, icon, setVariables } from "../../lib/dom.js";
import { navigate } from "../../lib/router.js";
import { language, listOf, needText, t } from "../../lib/text.js";
import { recordLink } from "../../shared/coach/download.js";
import { section, showPage } from "../../shared/coach/page.js";
import { isSharing, startSharing } from "../../shared/coach/profile.js";
import { recordButton } from "../../shared/coach/round.js";
import { percent } from "../../shared/coach/words.js";
import { offerToLink } from "./devices.js";
import { askHistory, keeping } from "./keeping.js";

needText("history");

const GAMES_SHOWN = 8;
const GAMES_AT_A_TIME = 50;
const GAMES_CHARTED = 30;

/** @param {History} history */
function totals({ rounds, won }) {
  /** @param {string} figure @param {string} label */
  const total = (figure, label) => h("li", {}, h("b", {}, figure), h("span", { class: "muted" }, label));
  return h(
    "ul",
    { class: "totals" },
    total(String(rounds), t("history.rounds")),
    total(String(won), t("history.won")),
    total(rounds ? percent(won / rounds) : "–", t("history.win_rate")),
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
function headToHead({ head_to_head }) {
  const heads = [t("history.pair"), t("history.wins"), t("history.rounds")];
  const rows = head_to_head.map(({ names, wins, rounds }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("bdi", {}, names[0]), " – ", h("bdi", {}, names[1])),
      h("td", {}, h("b", {}, wins.join(" – "))),
      h("td", {}, String(rounds)),
    ),
  );
  const head = h("thead", {}, h("tr", {}, ...heads.map((text) => h("th", { scope: "col" }, text))));
  return (
    rows.length > 0 &&
    section(t("history.head_to_head"), h("table", { class: "pairs" }, head, h("tbody", {}, ...rows)))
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

/** @param {PastGame} game */
function gameRow({
  code,
  deal,
  seat,
  seats,
  won,
  helped,
  counted,
  finished,
  rules,
  preset,
  stopped,
  resigned,
  stood_in,
}) {
  const others = seats
    .filter((_, index) => index !== seat)
    .map(({ name, bot }) => (bot ? `${name} (${t(`app.level_${bot}`)})` : name));
  const notes = [
    new Date(finished * 1000).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" }),
    preset && t(`app.preset_${preset}`),
    stopped && t("history.stopped"),
    resigned && t("history.resigned"),
    helped && t("history.with_help"),
    !counted && stood_in && t("history.by_stand_in"),
  ];
  const outcome = counted ? (won ? "won" : "lost") : "uncounted";
  const onclick = () => navigate(`p/review?table=${code}&deal=${deal}&seat=${seat}`);
  return h(
    "li",
    {},
    h(
      "button",
      { type: "button", class: "row", onclick },
      h(
        "span",
        { class: `outcome ${outcome}` },
        icon({ won: "cup", lost: "close", uncounted: "pause" }[outcome]),
      ),
      h(
        "span",
        {},
        h("strong", {}, t(`history.game_${outcome}`, { names: listOf(others) })),
        h("span", { class: "muted" }, notes.filter(Boolean).join(" · ")),
      ),
    ),
    rules && recordLink(code, deal, "icon-button"),
  );
}

/** @param {History} history */
function gameList({ games, older }) {
  const waiting = games.slice(GAMES_SHOWN);
  const list = h("ol", { class: "rows games" }, ...games.slice(0, GAMES_SHOWN).map(gameRow));
  let cursor = older;
  async function showOlder() {
    if (!waiting.length && cursor) {
      /** @type {History} */
      const page = await askHistory(`?before=${cursor}`);
      waiting.push(...page.games);
      cursor = page.older;
    }
    const rows = waiting.splice(0, GAMES_AT_A_TIME).map(gameRow);
    list.append(...rows);
    rows[0]?.querySelector("button")?.focus({ preventScroll: true });
    if (!waiting.length && !cursor) more.remove();
  }
  const more = button(t("history.older"), attempt(showOlder));
  return section(t("history.games"), list, (waiting.length > 0 || cursor !== null) && more, recordButton());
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
  attempt(offerToLink)();
  /** @type {History} */
  const history = await askHistory();
  if (signal.aborted) return;
  // The first release linked devices without their names, set-ups and ticks.
  if (history.linked && !isSharing()) startSharing();
  const page = showPage(root, t("history.title"));
  if (!history.games.length) {
    const play = button(t("history.play"), () => navigate(""), { kind: "primary" });
    return fill(
      page,
      section(
        t("history.games"),
        h("p", {}, t("history.empty")),
        h("div", { class: "actions" }, play, recordButton()),
      ),
      keeping(history),
    );
  }
  const trend = h("div", { class: "stack" }, ...mistakes(history));
  fill(
    page,
    totals(history),
    againstBots(history),
    headToHead(history),
    history.rounds > 0 && section(t("history.mistakes"), trend),
    gameList(history),
    keeping(history),
  );
  // A busy coach is no failure: the rest is reviewed on the next visit.
  keepReviewing(history, trend, signal).then(
    (now) => fill(trend, ...mistakes({ ...now, unreviewed: 0 })),
    () => {},
  );
}
