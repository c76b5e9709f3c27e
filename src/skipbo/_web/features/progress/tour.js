// The page /p/tour: one stage to play, and all of them to choose from.
import { api, keepFresh } from "../../api/calls.js";
import { sync } from "../../api/household.js";
import { avatar } from "../../board/cards.js";
import { openTable } from "../../panels/games.js";
import { readingPage, section } from "../../panels/page.js";
import { peopleSwitch } from "../../panels/people.js";
import { starGoals } from "../../panels/progress.js";
import { keepReviewing } from "../../panels/reviewing.js";
import { Page } from "../../state/store.js";
import { navigate } from "../../ui/app.js";
import { button, muted } from "../../ui/elements.js";
import { h } from "../../ui/render.js";
import { t } from "../../ui/text.js";
import { gameOnOffer } from "./game.js";

/** @typedef {Page<{tour: Tour, games: ListedTable[], chosen: number | null}>} TourPage */

/** @param {TourStage} stage */
const starsOf = ({ stars }) => Object.values(stars).filter(Boolean).length;

/** @param {TourStage} stage @param {ListedTable[]} games those under way @param {string} rules_name */
function playButton({ preset, rules, bots }, games, rules_name) {
  const same = JSON.stringify([rules, bots]);
  const begun = games.find((game) => JSON.stringify([game.rules, game.bots]) === same);
  const seats = Object.fromEntries([...bots.entries()].filter(([, level]) => level));
  const play = () =>
    begun ? navigate(`t/${begun.code}`) : openTable({ rules: { preset, ...rules }, rules_name, bots: seats });
  return button(t(begun ? "tour.carry_on" : "home.play"), play, { kind: "primary", icon: "play" });
}

/** @param {TourPage} page @param {TourStage} stage @param {boolean} isShown */
function stageButton(page, stage, isShown) {
  const [{ number, bots }, count] = [stage, starsOf(stage)];
  const onclick = () => {
    page.set({ chosen: number });
    scrollTo(0, 0);
    document.querySelector("button.primary")?.closest("section")?.focus({ preventScroll: true });
  };
  const label = `${t("progress.stage", { number })}, ${t("tour.stars", { count })}`;
  return h(
    "button",
    { type: "button", "aria-label": label, "aria-current": isShown && "step", onclick },
    h("b", {}, String(number)),
    h(
      "span",
      {},
      bots.map((level, seat) => level && avatar("", seat, level)),
    ),
    h("span", {}, h("span", { class: "star true" }, "★".repeat(count)), "☆".repeat(3 - count)),
  );
}

/** @param {TourPage} page */
function view(page) {
  const { tour, games, chosen } = page.state;
  const { stages, next } = tour;
  const stage = stages[(chosen ?? next ?? stages.length) - 1];
  const count = stages.reduce((sum, each) => sum + starsOf(each), 0);
  const title = t("progress.stage", { number: stage.number });
  const chapters = [...new Set(stages.map(({ chapter }) => chapter))].map((name) =>
    section(
      t(`tour.chapter_${name}`),
      h(
        "div",
        { class: "stages" },
        stages.map((each) => each.chapter === name && stageButton(page, each, each === stage)),
      ),
    ),
  );
  return readingPage(
    t("progress.tour"),
    h("b", { class: "star-count" }, t("tour.stars_of", { count, all: 3 * stages.length })),
    peopleSwitch(),
    !next && h("p", { class: "headline" }, h("strong", {}, t("tour.finished"))),
    h(
      "section",
      { class: "sheet", tabindex: -1, "aria-label": title },
      h("h2", {}, title),
      gameOnOffer(stage, playButton(stage, games, title)),
      starGoals(stage),
      muted(t("tour.about")),
    ),
    chapters,
  );
}

/** @param {AbortSignal} signal */
export async function open(signal) {
  /** @type {TourPage} */
  const page = new Page(signal, { tour: /** @type {never} */ (null), games: [], chosen: null });
  await sync();
  const reload = keepFresh(page, async () => ({
    tour: await api("GET history/tour"),
    games: (await api("GET games")).games,
  }));
  await reload();
  page.show(() => view(page));
  keepReviewing(signal, () => page.state.tour.unreviewed, reload); // After an import, third stars wait for it.
}
