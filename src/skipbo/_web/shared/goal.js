// How a game ends: its length, a round's time limit, and the scoring.
/** @import { State } from "../lib/types.js" */

import { choice } from "../lib/form.js";
import { t } from "../lib/text.js";

/** @typedef {Pick<State, "target" | "rounds" | "minutes" | "scoring">} Goal */

/** The goal alone, with the usual value for what is missing. @param {Partial<Goal>} game @returns {Goal} */
export function goalOf({ target = null, rounds = null, minutes = null, scoring = "winner" }) {
  return { target, rounds, minutes, scoring };
}

/** Whether the scores of several rounds add up. @param {Partial<Goal>} game */
export const isMatch = ({ target, rounds }) => Boolean(target) || (rounds ?? 1) > 1;

/** @param {Partial<Goal>} game */
const lengthName = ({ target, rounds }) =>
  target ? t("home.match_to", { points: target }) : t("home.rounds", { count: rounds ?? 1 });

/** What differs from one round without a clock. @param {Partial<Goal>} game */
export const goalWords = (game) =>
  [
    isMatch(game) && lengthName(game),
    isMatch(game) && game.scoring === "cards_left" && t("home.lowest_wins"),
    game.minutes && t("home.minutes_a_round", { count: game.minutes }),
  ].flatMap((words) => words || []);

/** The usual choices, and in its place one that was made elsewhere. @param {number[]} usual @param {number | null} chosen */
const offered = (usual, chosen) => [...new Set([...usual, chosen ?? usual[0]])].sort((a, b) => a - b);

/** @param {Goal} goal @param {(change: Partial<Goal>) => unknown} choose */
export function goalFields(goal, choose) {
  const { target, rounds, minutes, scoring } = goal;
  const targets = scoring === "cards_left" ? [25, 50, 100, 250] : [100, 250, 500, 1000];
  const lengths = [
    ...offered([1, 2, 3, 4, 5, 6, 10], rounds).map((count) => ({
      target: null,
      rounds: count > 1 ? count : null,
    })),
    ...offered(targets, target).map((points) => ({ target: points, rounds: null })),
  ];
  const names = lengths.map(lengthName);
  /** @type {[number | null, string][]} */
  const limits = offered([1, 2, 5, 10, 15, 20, 30, 45, 60], minutes).map((count) => [
    count,
    t("home.minutes", { count }),
  ]);
  /** @type {Goal["scoring"][]} */
  const scorings = ["winner", "cards_left"];
  return [
    choice("length", t("home.length"), names.indexOf(lengthName(goal)), [...names.entries()], (index) =>
      choose(lengths[index]),
    ),
    isMatch(goal) &&
      choice(
        "scoring",
        t("home.scoring"),
        scoring,
        scorings.map((each) => [each, t(`home.scoring_${each}`)]),
        (scoring) => choose({ scoring }),
      ),
    choice("minutes", t("home.time_limit"), minutes, [[null, t("home.no_limit")], ...limits], (minutes) =>
      choose({ minutes }),
    ),
  ];
}
