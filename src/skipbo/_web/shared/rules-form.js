// The choices of rules, for a solo game and for the lobby alike.
/** @import { Info, Option, Rules, Value } from "../lib/types.js" */

import { h } from "../lib/dom.js";
import { choice, toggle } from "../lib/form.js";
import { needStyles } from "../lib/load.js";
import { listOf, needText, t } from "../lib/text.js";

needStyles("shared/rules-form.css");
needText("home");

/** A preset, and what the player has changed. Keeping the two apart lets each change be undone alone. @typedef {{preset: string, changes: Partial<Rules>}} Choice */
/** @typedef {(change: (choice: Choice) => unknown) => unknown} Edit */

/** The stock of those without a handicap. @param {Rules} rules */
export const usualStock = (rules) => Math.max(...[rules.stock].flat());

/** Rules may leave out an option that is at its default. @param {Rules} rules @param {Option} option */
export const optionValue = (rules, option) =>
  /** @type {Value} */ (option.name === "stock" ? usualStock(rules) : (rules[option.name] ?? option.default));

/** The values that an option can have beside the others. @param {Rules} rules @param {Option} option */
const allowedValues = (rules, { values, needs }) =>
  values.filter((value) =>
    needs.every((need) => need.value !== value || need.allowed.some((each) => each === rules[need.other])),
  );

/** @param {Choice} choice @param {number} players @param {Info} info @returns {Rules} */
export function rulesOf({ preset, changes }, players, info) {
  const rules = { ...info.presets[preset][players], ...changes, players };
  for (const option of info.options) {
    const [value, allowed] = [optionValue(rules, option), allowedValues(rules, option)];
    Object.assign(rules, { [option.name]: allowed.includes(value) ? value : allowed.at(-1) });
  }
  return rules;
}

/** The fewest changes to a preset that give these rules. @param {string} preset @param {Rules} rules @param {Info} info @returns {Choice} */
export function choiceOf(preset, rules, info) {
  /** @type {Choice} */
  const choice = { preset, changes: {} };
  for (const option of info.options) {
    const value = optionValue(rules, option);
    if (optionValue(rulesOf(choice, rules.players, info), option) !== value)
      Object.assign(choice.changes, { [option.name]: value });
  }
  return choice;
}

/** The house rules that differ from the preset's. @param {string} preset @param {Rules} rules @param {Info} info */
export function changedRules(preset, rules, info) {
  const { changes } = choiceOf(preset, rules, info);
  return info.options.filter(({ name, house_rule }) => house_rule && name in changes);
}

/** @param {Option} option @param {Value} value */
export const valueName = ({ name }, value) =>
  typeof value === "number" ? String(value) : t(`home.${name}_${value}`);

/** A game in one line. @param {{preset: string, rules: Rules, target: number | null, bots: (string | null)[]}} game @param {Info} info */
export function describeGame({ preset, rules, target, bots }, info) {
  const count = changedRules(preset, rules, info).length;
  const named = bots.flatMap((level) => (level ? t(`app.level_${level}`) : []));
  return [
    t(`app.preset_${preset}`),
    count && t("home.with_house_rules", { count }),
    usualStock(rules) !== info.presets[preset][rules.players].stock &&
      t("home.stock_of", { count: usualStock(rules) }),
    rules.teams && t("home.in_pairs"),
    named.length && t("home.bots", { count: named.length, levels: listOf([...new Set(named)]) }),
    target && t("home.match_to", { points: target }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {number} most @returns {[number, string][]} */
export const stockSizes = (most = 30) =>
  Array.from({ length: most }, (_, index) => [most - index, t("home.cards", { count: most - index })]);

/** @param {Info} info @returns {[string, string][]} */
export const levels = (info) => info.bots.map((level) => [level, t(`app.level_${level}`)]);

/** The controls for a table's rules. @param {string} preset @param {Rules} rules @param {Info} info @param {Edit} edit */
export function ruleFields(preset, rules, info, edit) {
  /** @param {keyof Rules} option @returns {(value: unknown) => unknown} */
  const setter = (option) => (value) =>
    edit(({ preset, changes }) => {
      if (value === info.presets[preset][rules.players][option]) delete changes[option];
      else Object.assign(changes, { [option]: value });
    });
  /** @param {Option} option */
  function field(option) {
    /** @type {[Value, string][]} */
    const values = allowedValues(rules, option).map((value) => [value, valueName(option, value)]);
    return choice(
      option.name,
      t(`home.${option.name}`),
      optionValue(rules, option),
      values,
      setter(option.name),
    );
  }
  const presets = Object.keys(info.presets).map((name) =>
    h(
      "label",
      {},
      h("input", {
        type: "radio",
        name: "preset",
        value: name,
        checked: name === preset,
        onchange: () => edit((choice) => Object.assign(choice, { preset: name })),
      }),
      h("strong", {}, t(`app.preset_${name}`)),
      h("span", { class: "muted" }, t(`home.about_${name}`)),
    ),
  );
  const count = changedRules(preset, rules, info).length;
  const canPair = info.options.some(
    (option) => option.name === "teams" && allowedValues(rules, option).length > 1,
  );
  return {
    presets: h("div", { class: "presets", role: "radiogroup", "aria-label": t("home.rules") }, ...presets),
    teams: canPair && toggle("teams", t("home.teams"), rules.teams, setter("teams")),
    stock: choice("stock", t("home.stock"), usualStock(rules), stockSizes(), setter("stock")),
    houseRules: h(
      "details",
      {},
      h("summary", {}, t(count ? "home.house_rules_changed" : "home.house_rules", { count })),
      h("div", { class: "stack" }, ...info.options.filter((option) => option.house_rule).map(field)),
    ),
  };
}

/** @param {number | null} target @param {(target: number | null) => unknown} choose */
export function targetField(target, choose) {
  /** @type {[number | null, string][]} */
  const options = [...new Set([null, 100, 250, 500, 1000, target])].map((points) => [
    points,
    points ? t("home.match_to", { points }) : t("home.one_round"),
  ]);
  return choice("target", t("home.length"), target, options, choose);
}
