// The page /p/review: the chances through a round, luck and skill, and each player's costliest decisions.
import { avatar } from "../../board/cards.js";
import { sentences } from "../../panels/advice.js";
import { readingPage, section } from "../../panels/page.js";
import { loadRound, query } from "../../panels/records.js";
import { heldSeats } from "../../state/storage.js";
import { flush, Page } from "../../state/store.js";
import { navigate } from "../../ui/app.js";
import { button, icon, muted } from "../../ui/elements.js";
import { h } from "../../ui/render.js";
import { language, naming, percent, t } from "../../ui/text.js";
import { chanceChart, sideName, whole } from "./chart.js";
import { downloadButton, faceOf, ownSeat, pathTo, saidToAnother, stayAtTable, wonBy } from "./round.js";

/** "+12%" @param {number} share */
const signed = (share, decimals = 0) =>
  share
    .toLocaleString(language, {
      style: "percent",
      maximumFractionDigits: decimals,
      signDisplay: "exceptZero",
    })
    .replace("-", "−");

/** In whole percent. Luck takes up the rounding, so that they add up as shown. @param {Review} review @param {number} side */
function parts({ sides, chances }, side) {
  const { start, given_away, received, end } = sides[side];
  const [before, dealt, own, others, after] = [start, chances[0][side], given_away, received, end].map(whole);
  const luck = after - dealt + own - others;
  const changes = { deal: dealt - before, luck, given_away: -own, received: others };
  return { start: before, end: after, changes };
}

/** How one side's chance got from the start to the end. @param {Review} review @param {number} side @param {number} scale the longest bar */
function split(review, side, scale) {
  const { seats } = review.sides[side];
  const { start, end, changes } = parts(review, side);
  /** @param {string} label @param {string} figure @param {number} [change] */
  const row = (label, figure, change) => {
    const bar =
      change !== undefined &&
      h("i", { class: change < 0 ? "loss" : "gain", vars: { size: Math.abs(change) / scale } });
    return h("tr", {}, h("th", { scope: "row" }, label), h("td", {}, bar), h("td", {}, figure));
  };
  const person = [
    avatar(review.names[seats[0]], seats[0], faceOf(review.names[seats[0]])),
    h("bdi", {}, sideName(review, seats)),
  ];
  return h(
    "table",
    { class: "split" },
    h("caption", {}, h("span", { class: "person" }, person)),
    h(
      "tbody",
      {},
      row(t("review.start"), percent(start)),
      ...Object.entries(changes).map(([name, change]) => row(t(`review.${name}`), signed(change), change)),
      row(t("review.end"), percent(end)),
    ),
  );
}

/** After a resignation, a round's last card may not decide it. @param {Review} review */
function winnersOf({ result, sides, resigned }) {
  const left = sides.filter(({ seats }) => !seats.some((seat) => resigned.includes(seat)));
  if (result?.winners.some((seat) => !resigned.includes(seat))) return result.winners;
  return left.length === 1 ? left[0].seats : null;
}

/** Whether the cards or the choices did more for the winners. @param {Review} review */
function verdict({ result, sides, names, resigned }) {
  if (resigned.length)
    return naming(
      "result.resigned",
      resigned.map((seat) => names[seat]),
    );
  const winner = sides.find(({ seats }) => result?.winners.includes(seats[0]));
  if (!winner) return t("review.unfinished");
  if (result?.stopped) return t("review.stopped");
  const { luck, received, given_away } = winner;
  const skill = received - given_away;
  if (whole(Math.max(luck, skill)) <= 0) return ""; // the win was certain from the start
  const cause = Math.min(luck, skill) > Math.max(luck, skill) / 2 ? "both" : luck > skill ? "luck" : "skill";
  return t(`review.verdict_${cause}`);
}

/** @param {Review} review @param {number} seat */
function decisions({ names, seats }, seat) {
  const { decisions, mistakes, costliest, stand_in_moves } = seats[seat];
  /** What went wrong, where the coach can name it, and else what was better. @param {Reason[]} faults @param {Reason[]} reasons */
  function gist(faults, reasons) {
    const reason = sentences([...faults, ...reasons].slice(0, 1), names);
    return (
      saidToAnother(reason, names, seat) ?? (faults.length ? reason : t("review.better_was", { reason }))
    );
  }
  const rows = costliest.map(({ at, turn, cost, faults, reasons }) =>
    h(
      "li",
      {},
      h(
        "button",
        { type: "button", class: "row", onclick: () => navigate(pathTo("replay", { mistake: at })) },
        h("b", { class: "cost" }, signed(-cost, 1)),
        h(
          "span",
          {},
          h("strong", {}, t("review.turn", { turn })),
          h("span", { class: "muted" }, gist(faults, reasons)),
        ),
        icon("forward"),
      ),
    ),
  );
  return h(
    "div",
    { class: "stack", id: `seat-${seat}` },
    h(
      "div",
      { class: "person" },
      avatar(names[seat], seat, faceOf(names[seat])),
      h("h3", {}, h("bdi", {}, names[seat])),
      h(
        "span",
        { class: "muted" },
        t("review.mistakes", { count: mistakes, decisions: t("review.decisions", { count: decisions }) }),
      ),
    ),
    rows.length > 0 && h("ol", { class: "rows" }, rows),
    !rows.length && decisions > 0 && muted(t("review.flawless")),
    stand_in_moves > 0 && muted(t("review.stand_in", { count: stand_in_moves })),
  );
}

/** @param {Review} review @param {number} at the move that the chart points at @param {(at: number) => unknown} point */
function sections(review, at, point) {
  const [{ sides, names }, winners] = [review, winnersOf(review)];
  const mine = Math.max(0, ownSeat(names));
  const seats = names.map((_, index) => (mine + index) % names.length);
  const scale = Math.max(
    0.5,
    ...sides.flatMap((_, side) => Object.values(parts(review, side).changes).map(Math.abs)),
  );
  const splits = seats.slice(0, sides.length).map((seat) => split(review, seat % sides.length, scale));
  const headline = h(
    "div",
    { class: "headline" },
    winners && h("strong", {}, wonBy(winners, names)),
    h("p", {}, verdict(review)),
    review.judge.endsWith("-small") && muted(t("review.smaller_search")),
  );
  if (review.chances.length < 2) return [headline, h("p", { class: "sheet" }, t("review.no_moves"))];
  const [own, ...others] = seats.map((seat) => decisions(review, seat));
  return [
    headline,
    section(t("review.costliest"), muted(t("review.costliest_about")), own),
    section(t("review.chances"), chanceChart(review, mine % sides.length, at, point)),
    section(t("review.split"), muted(t("review.split_about")), h("div", { class: "columns" }, splits)),
    section(t("review.others"), h("div", { class: "columns" }, others)),
  ];
}

/** @param {AbortSignal} signal */
export async function open(signal) {
  stayAtTable(signal);
  const code = query().get("table") ?? "";
  const isSeated = Object.keys(heldSeats(code)).length > 0;
  const tools = [isSeated && button(t("review.to_table"), () => navigate(`t/${code}`)), downloadButton()];
  const page = new Page(signal, { review: /** @type {Review | null} */ (null), at: 0 });
  const working = t("review.working");
  const waiting = h(
    "p",
    { class: "sheet working", role: "status" },
    working,
    h("progress", { "aria-label": working }),
  );
  page.show(({ state: { review, at } }) =>
    readingPage(t("result.review"), tools, review ? sections(review, at, (at) => page.set({ at })) : waiting),
  );
  page.set({ review: await loadRound("review") });
  flush();
  document.getElementById(location.hash.slice(1))?.scrollIntoView({ block: "center" });
}
