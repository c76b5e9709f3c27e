// A person's rating and stars.
import { api, info } from "../api/calls.js";
import { recall, remember } from "../state/storage.js";
import { h } from "../ui/render.js";
import { t } from "../ui/text.js";

/** A copy is kept, which the start screen shows at once. @param {Record<string, string>} [query] a round */
export async function loadProgress(query) {
  const { round, ...progress } = await api("GET history/progress", { query });
  remember("progress", progress);
  return round;
}

/** The last few that were dealt here, by table. No table keeps one, since it has a name in it. @returns {Record<string, string>} */
export const acceptedChallenges = () => recall("challenges", {});

/** "Otto (Casual)" @param {string} level */
export const character = (level) => `${info.characters[level]} (${t(`app.level_${level}`)})`;

/** @param {boolean} isEarned */
const star = (isEarned) =>
  h(
    "span",
    { class: `star ${isEarned}`, role: "img", "aria-label": t(`progress.star_${isEarned}`) },
    isEarned ? "★" : "☆",
  );

/** Each with what it is for. @param {TourStage} stage @param {boolean} isJudged whether the coach has seen how well it was played */
export const starGoals = ({ stars }, isJudged = true) =>
  h(
    "ul",
    { class: "goals" },
    Object.entries(stars).map(([goal, isEarned]) =>
      h(
        "li",
        {},
        isJudged || goal !== "well" ? star(isEarned) : h("span", { class: "star" }, "…"),
        t(`progress.goal_${goal}`),
      ),
    ),
  );
