// How to play, told for one table's own rules.
import { info } from "../api/calls.js";
import { cardElement } from "../board/cards.js";
import { BACK, WILD } from "../board/moves.js";
import { changedRules, choiceOf, rulesOf } from "../state/rules.js";
import { pace } from "../state/storage.js";
import { openDialog } from "../ui/elements.js";
import { h } from "../ui/render.js";
import { t } from "../ui/text.js";
import { goalWords, settingWords } from "./games.js";

/** @param {string} kind @param {Child[]} parts */
const group = (kind, ...parts) => h("span", { class: kind }, parts);
/** @param {number[]} cards */
const faces = (...cards) => cards.map((card) => cardElement(card));
const arrow = () => h("span", { class: "arrow" });

/** @param {Child[]} items */
const list = (items) =>
  h(
    "ul",
    {},
    items.map((item) => item && h("li", {}, item)),
  );

/** @param {string} topic @param {Child[]} items */
const folded = (topic, items) => h("details", {}, h("summary", {}, t(`rules.${topic}`)), list(items));

/** What differs from the preset. @param {Game} game */
function differences(game) {
  const { preset, rules, rules_name } = game;
  const items = [
    ...changedRules(game, info).map((option) => settingWords(rules, option)),
    ...goalWords(game),
  ];
  const title = t("rules.differences", { preset: t(`app.preset_${preset}`) });
  return (
    items.some(Boolean) &&
    h(
      "section",
      { class: "differences" },
      h("h3", {}, rules_name && t("home.setting", { name: rules_name }), title),
      list(items),
    )
  );
}

/** Each reading of the open rules, as this table has it, with the settings that choose it. @param {Required<Rules>} rules @returns {[string, ...(keyof Rules)[]][]} */
function readings({ first_turn_piles, must_start, must_play, completed, restart_waits }) {
  return [
    [first_turn_piles === 1 ? "readings_first" : "first_turn", "first_turn_piles"],
    [must_start ? "readings_start" : "turn_may_start", "must_start"],
    [must_play === "nothing" ? "readings_discard" : `turn_${must_play}`, "must_play"],
    completed === "restart"
      ? [restart_waits ? "readings_restart" : "completed_always", "completed", "restart_waits"]
      : [`completed_${completed}`, "completed"],
  ];
}

/** @param {Game} game @param {boolean} isSolo */
export function showRules(game, isSolo) {
  const { target, rounds, minutes, scoring } = game;
  const rules = /** @type {Required<Rules>} */ (rulesOf(choiceOf(game, info), game.rules.players, info));
  const { start, completed, discard, first_turn_piles, teams, must_play } = rules;
  const { highest, hand, places, copies, wilds } = rules;
  const sizes = [game.rules.stock].flat();
  const first = start === "any" ? Math.min(5, highest - 4) : 1;
  const alwaysRestarts = completed === "restart" && !rules.restart_waits;
  const boxed = highest === 12 && copies === 12 && wilds === 18;

  /** @param {string} key */
  const say = (key, count = first_turn_piles) => t(`rules.${key}`, { highest, hand, places, copies, count });
  /** @param {string} topic @param {Child[]} picture @param {(string | false)[]} paragraphs */
  const section = (topic, picture, ...paragraphs) =>
    h(
      "section",
      {},
      h("div", { class: "picture", role: "img", "aria-label": say(`${topic}_picture`) }, picture),
      h("h3", {}, say(topic)),
      paragraphs.map((text) => text && h("p", {}, text)),
    );
  /** @param {string} name */
  const setting = (name) =>
    info.options.map(
      (option) => option.name === name && h("p", { class: "muted" }, settingWords(rules, option)),
    );

  openDialog(t("app.rules"), "rules", () => [
    differences(game),
    section(
      "goal",
      [group("heap", ...faces(BACK, BACK, BACK, 7)), arrow(), group("gap")],
      new Set(sizes).size > 1 ? say("goal_handicap") : say("goal_stock", sizes[0]),
      teams && say("goal_teams"),
    ),
    section(
      "build",
      [...faces(first, first + 1, first + 2), arrow(), ...faces(highest)],
      say("build_up"),
      say(start === "one" && !wilds ? "start_no_wilds" : `start_${start}`),
      first_turn_piles < 4 && say("first_turn"),
      say(alwaysRestarts ? "completed_always" : `completed_${completed}`),
      !boxed && say("build_deck"),
    ),
    section(
      "turn",
      [group("held-cards", ...faces(2, 4, 5, highest - 1, wilds ? WILD : highest).slice(-hand))],
      say("turn_play"),
      say("turn_refill"),
      start === "any" && say(rules.must_start ? "turn_must_start" : "turn_may_start"),
      must_play !== "nothing" && say(`turn_${must_play}`),
    ),
    section(
      "discard",
      [
        group("cascade", ...faces(8, 7, 6)),
        group("cascade", ...faces(4, 4)),
        ...faces(highest),
        group("gap"),
      ],
      say(`discard_${discard}`),
      say(rules.fill_discards ? "discard_fill" : "discard_piles"),
    ),
    wilds > 0 &&
      section(
        "wild",
        [...faces(3), cardElement(WILD, 4), ...faces(5)],
        say("wild_any"),
        say(`wild_start_${start}`),
        !rules.wild_on_wild && say("wild_not_on_wild"),
        !rules.wild_completes && say("wild_not_last"),
        !rules.wild_discard && say("wild_kept"),
        !boxed && say("wild_count", wilds),
      ),
    folded("score", [
      say(scoring === "cards_left" ? "score_cards_left" : "score_round"),
      target !== null && say("score_match"),
      rounds !== null && rounds > 1 && say("score_rounds", rounds),
      minutes !== null && say("score_minutes", minutes),
      say(completed === "aside" ? "score_dry" : "score_dry_shuffled"),
      say(scoring === "cards_left" ? "score_blocked_cards_left" : "score_blocked"),
      alwaysRestarts && say("score_stuck"),
      say(isSolo ? "score_stop_solo" : "score_stop"),
    ]),
    folded(
      "controls",
      [
        "tap",
        "double",
        "look",
        "undo",
        pace().grace && "take_back",
        pace().glide && "skip",
        "keys",
        "shortcuts",
      ].map((key) => key && say(`controls_${key}`)),
    ),
    start === "any" &&
      folded("readings", [
        boxed && say("readings_deck"),
        ...readings(rules).map(([key, ...names]) => [say(key), names.map(setting)]),
      ]),
  ]);
}
