// The page /p/review: the chances through a round, luck and skill, and each player's costliest decisions.
/** @import { Review } from "../../lib/types.js" */
import { avatar } from "../../board/cards.js";
import { button, fill, h, icon, setVariables } from "../../lib/dom.js";
import { navigate } from "../../lib/router.js";
import { heldSeats } from "../../lib/storage.js";
import { listOf, needText, t } from "../../lib/text.js";
import { section, showPage } from "../../shared/coach/page.js";
import { downloadButton, loadReview, pathTo, query, saidToAnother } from "../../shared/coach/round.js";
import { stayAtTable } from "../../shared/coach/staying.js";
import { percent, sentences, signed, whole, wonBy } from "../../shared/coach/words.js";
import { chanceChart, sideName } from "./chart.js";

needText("review");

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
  const row = (label, figure, change) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      h(
        "td",
        {},
        change !== undefined &&
          setVariables(h("i", { class: change < 0 ? "loss" : "gain" }), { size: Math.abs(change) / scale }),
      ),
      h("td", {}, figure),
    );
  return h(
    "table",
    { class: "split" },
    h(
      "caption",
      {},
      h(
        "span",
        { class: "person" },
        avatar(review.names[seats[0]], seats[0]),
        h("bdi", {}, sideName(review, seats)),
      ),
    ),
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
    return t("review.resigned", {
      names: listOf(resigned.map((seat) => names[seat])),
      count: resigned.length,
    });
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
  /** @param {string} reason */
  const better = (reason) => saidToAnother(reason, names, seat) ?? t("review.better_was", { reason });
  const rows = costliest.map(({ at, turn, cost, reasons }) =>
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
          h("span", { class: "muted" }, better(sentences(reasons.slice(0, 1), names))),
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
      avatar(names[seat], seat),
      h("h3", {}, h("bdi", {}, names[seat])),
      h("span", { class: "muted" }, t("review.mistakes", { count: mistakes, decisions })),
    ),
    rows.length > 0 && h("ol", { class: "rows" }, ...rows),
    !rows.length && decisions > 0 && h("p", { class: "muted" }, t("review.flawless")),
    stand_in_moves > 0 && h("p", { class: "muted" }, t("review.stand_in", { count: stand_in_moves })),
  );
}

/** @type {import("../../lib/router.js").Screen["show"]} */
export async function show(root, _match, signal) {
  stayAtTable(signal);
  const code = query().get("table") ?? "";
  const seated = Object.keys(heldSeats(code)).length > 0;
  const page = showPage(
    root,
    t("coach.review"),
    seated && button(t("review.to_table"), () => navigate(`t/${code}`)),
    downloadButton(),
  );
  const progress = h("progress", { "aria-label": t("review.working") });
  fill(page, h("p", { class: "sheet working", role: "status" }, t("review.working"), progress));
  const review = await loadReview();
  if (signal.aborted) return;

  const [{ sides, names }, winners] = [review, winnersOf(review)];
  const mine = Math.max(
    0,
    names.findIndex((_, seat) => String(seat) === query().get("seat")),
  );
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
  );
  if (review.chances.length < 2)
    return fill(page, headline, h("p", { class: "sheet" }, t("review.no_moves")));
  fill(
    page,
    headline,
    section(t("review.chances"), ...chanceChart(review, mine % sides.length)),
    section(
      t("review.costliest"),
      h("p", { class: "muted" }, t("review.costliest_about")),
      h("div", { class: "columns" }, ...seats.map((seat) => decisions(review, seat))),
    ),
    section(
      t("review.split"),
      h("p", { class: "muted" }, t("review.split_about")),
      h("div", { class: "columns" }, ...splits),
    ),
  );
  // After the router has scrolled to the top.
  requestAnimationFrame(() =>
    document.getElementById(location.hash.slice(1))?.scrollIntoView({ block: "center" }),
  );
}
