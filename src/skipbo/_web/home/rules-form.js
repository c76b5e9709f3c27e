// The choices of rules, for a solo game and for the lobby alike.
/** @import { Info, Rules } from "../lib/types.js" */

import { h } from "../lib/dom.js";
import { choice, toggle } from "../lib/form.js";
import { needStyles } from "../lib/load.js";
import { needText, t } from "../lib/text.js";

needStyles("home/home.css");
needText("home");

/** @typedef {(rules: Rules) => unknown} Choose */

const HOUSE_RULES = /** @type {const} */ ([
  "start",
  "completed",
  "discard",
  "first_turn_piles",
  "wild_discard",
]);

/** The preset that these rules are, or are house rules of. @param {Rules} rules */
export const presetOf = (rules) => (rules.start === "any" ? "open" : "classic");

/** @param {Rules} rules @param {Info} info */
const standard = (rules, info, players = rules.players) => info.presets[presetOf(rules)][players];

/** The same rules for another number of players. @param {Rules} rules @param {number} players @param {Info} info @returns {Rules} */
export const resized = (rules, players, info) => ({
  ...rules,
  players,
  stock: rules.stock === standard(rules, info).stock ? standard(rules, info, players).stock : rules.stock,
  teams: rules.teams && canPair(players),
});

/** @param {number} players */
const canPair = (players) => players === 4 || players === 6;

/** @param {number} most @returns {[number, string][]} */
export const stockSizes = (most = 30) =>
  Array.from({ length: most }, (_, index) => [most - index, t("home.cards", { count: most - index })]);

/** @param {Info} info @returns {[string, string][]} */
export const levels = (info) => info.bots.map((level) => [level, t(`app.level_${level}`)]);

/** @param {Rules} rules @param {Info} info @param {Choose} choose */
export function presetField(rules, info, choose) {
  const options = ["open", "classic"].map((preset) => {
    const usual = info.presets[preset][rules.players];
    const stock = rules.stock === standard(rules, info).stock ? usual.stock : rules.stock;
    const onchange = () => choose({ ...usual, stock, teams: rules.teams });
    return h(
      "label",
      {},
      h("input", {
        type: "radio",
        name: "preset",
        value: preset,
        checked: preset === presetOf(rules),
        onchange,
      }),
      h("strong", {}, t(`app.preset_${preset}`)),
      h("span", { class: "muted" }, t(`home.about_${preset}`)),
    );
  });
  return h("div", { class: "presets", role: "radiogroup", "aria-label": t("home.rules") }, ...options);
}

/** @param {Rules} rules @param {Choose} choose */
export const teamsField = (rules, choose) =>
  canPair(rules.players) &&
  toggle("teams", t("home.teams"), rules.teams, (teams) => choose({ ...rules, teams }));

/** @param {Rules} rules @param {Choose} choose */
export const stockField = (rules, choose) =>
  choice("stock", t("home.stock"), Math.max(...[rules.stock].flat()), stockSizes(), (stock) =>
    choose({ ...rules, stock }),
  );

/** @param {number | null} target @param {(target: number | null) => unknown} choose */
export function targetField(target, choose) {
  /** @type {[number | null, string][]} */
  const options = [...new Set([null, 100, 250, 500, 1000, target])].map((points) => [
    points,
    points ? t("home.match_to", { points }) : t("home.one_round"),
  ]);
  return choice("target", t("home.length"), target, options, choose);
}

/** @param {Rules} rules @param {Info} info @param {Choose} choose */
export function houseRules(rules, info, choose) {
  /** @param {typeof HOUSE_RULES[number]} option @param {(string | number | boolean)[]} values */
  const field = (option, values) =>
    choice(
      option,
      t(`home.${option}`),
      rules[option],
      values.map((value) => [
        value,
        typeof value === "number" ? String(value) : t(`home.${option}_${value}`),
      ]),
      (value) => {
        const next = { ...rules, [option]: value };
        choose(
          next.start === "one" && next.completed === "restart" ? { ...next, completed: "shuffle" } : next,
        );
      },
    );
  const count = HOUSE_RULES.filter((option) => rules[option] !== standard(rules, info)[option]).length;
  return h(
    "details",
    {},
    h("summary", {}, t(count ? "home.house_rules_changed" : "home.house_rules", { count })),
    h(
      "div",
      { class: "stack" },
      field("start", ["any", "one"]),
      field("completed", rules.start === "any" ? ["restart", "shuffle", "aside"] : ["shuffle", "aside"]),
      field("discard", ["optional", "required"]),
      field("first_turn_piles", [1, 2, 3, 4]),
      field("wild_discard", [true, false]),
    ),
  );
}
