// How to play, told for one table's own rules.
/** @import { Rules } from "../lib/types.js" */

import { cardElement } from "../board/cards.js";
import { BACK, WILD } from "../board/moves.js";
import { serverInfo } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { needStyles } from "../lib/load.js";
import { pace } from "../lib/settings.js";
import { needText, t } from "../lib/text.js";
import { changedRules, optionValue, valueName } from "../shared/rules-form.js";

needStyles("dialogs/rules.css");
needText("rules");

/** @param {string} kind @param {Node[]} parts */
const group = (kind, ...parts) => h("span", { class: kind }, ...parts);
/** @param {number[]} cards */
const faces = (...cards) => cards.map((card) => cardElement(card));
const arrow = () => h("span", { class: "arrow" });

/** @param {string} topic @param {Node[]} picture @param {(string | false)[]} paragraphs */
const section = (topic, picture, ...paragraphs) =>
  h(
    "section",
    {},
    h("div", { class: "picture", role: "img", "aria-label": t(`rules.${topic}_picture`) }, ...picture),
    h("h3", {}, t(`rules.${topic}`)),
    ...paragraphs.map((text) => text && h("p", {}, text)),
  );

/** @param {string} topic @param {(string | false)[]} keys */
const folded = (topic, keys) =>
  h(
    "details",
    {},
    h("summary", {}, t(`rules.${topic}`)),
    h("ul", {}, ...keys.map((key) => key && h("li", {}, t(`rules.${topic}_${key}`)))),
  );

/** @param {{preset: string, rules: Rules}} game */
export async function showRules({ preset, rules }) {
  const changed = changedRules(preset, rules, await serverInfo()).map((option) =>
    h(
      "li",
      {},
      t(`home.${option.name}`),
      ": ",
      h("strong", {}, valueName(option, optionValue(rules, option))),
    ),
  );
  const { start, completed, discard, first_turn_piles, wild_discard, teams } = rules;
  const sizes = [rules.stock].flat();
  const first = start === "any" ? 5 : 1;
  openDialog(
    t("app.rules"),
    "rules",
    changed.length > 0 && h("section", {}, h("h3", {}, t("home.house_rules")), h("ul", {}, ...changed)),
    section(
      "goal",
      [group("heap", ...faces(BACK, BACK, BACK, 7)), arrow(), group("gap")],
      new Set(sizes).size > 1 ? t("rules.goal_handicap") : t("rules.goal_stock", { count: sizes[0] }),
      teams && t("rules.goal_teams"),
    ),
    section(
      "build",
      [...faces(first, first + 1, first + 2), arrow(), ...faces(12)],
      t("rules.build_up"),
      t(`rules.start_${start}`),
      first_turn_piles < 4 && t("rules.first_turn", { count: first_turn_piles }),
      t(`rules.completed_${completed}`),
    ),
    section(
      "turn",
      [group("held-cards", ...faces(2, 4, 8, 11, WILD))],
      t("rules.turn_play"),
      t("rules.turn_refill"),
      start === "any" && t("rules.turn_must_start"),
    ),
    section(
      "discard",
      [group("cascade", ...faces(10, 9, 8)), group("cascade", ...faces(4, 4)), ...faces(12), group("gap")],
      t(`rules.discard_${discard}`),
      t("rules.discard_piles"),
    ),
    section(
      "wild",
      [...faces(3), cardElement(WILD, 4), ...faces(5)],
      t("rules.wild_any"),
      t(`rules.wild_start_${start}`),
      !wild_discard && t("rules.wild_kept"),
    ),
    folded("score", ["round", "match", completed === "aside" ? "dry" : "dry_shuffled", "blocked"]),
    folded("controls", [
      "tap",
      "double",
      "look",
      "undo",
      pace().grace > 0 && "take_back",
      pace().glide > 0 && "skip",
      "keys",
      "shortcuts",
    ]),
    start === "any" &&
      folded("readings", [
        "deck",
        first_turn_piles === 1 && "first",
        "start",
        "discard",
        completed === "restart" && "restart",
      ]),
  );
}
