// The choices of rules, for a solo game and for the lobby alike.
/** @import { Info, Option, Rules, Value } from "../lib/types.js" */

import { attempt } from "../lib/api.js";
import { button, h, iconButton } from "../lib/dom.js";
import { choice, toggle } from "../lib/form.js";
import { load, needStyles } from "../lib/load.js";
import { recall } from "../lib/storage.js";
import { listOf, needText, t } from "../lib/text.js";
import { goalFields, goalOf, goalWords } from "./goal.js";

needStyles("shared/rules-form.css");
needText("home");

/** A preset, and what the player has changed. Keeping the two apart lets each change be undone alone. @typedef {{preset: string, changes: Partial<Rules>}} Choice */
/** @typedef {import("./goal.js").Goal} Goal */
/** @typedef {Choice & Goal & {name: string}} Saved */
/** @typedef {(change: (choice: Choice & Goal) => unknown) => unknown} Edit */

/** The house rules, in the order of the form. */
const GROUPS = {
  piles: ["places", "start", "first_turn_piles", "completed", "restart_waits"],
  turn: ["hand", "must_play", "must_start", "discard", "fill_discards"],
  wilds: ["wilds", "wild_on_wild", "wild_completes", "wild_discard"],
  deck: ["highest", "copies"],
};

export const savedRules = () => recall("saved_rules", /** @type {Saved[]} */ ([]));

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

/** Whether an option makes any difference beside the others. @param {Rules} rules @param {Option} option @param {Info} info */
const applies = (rules, { only_with }, info) =>
  info.options.every((other) => only_with[other.name]?.includes(optionValue(rules, other)) ?? true);

/** Every option is in it, since one that is left out would be the preset's. @param {Choice} choice @param {number} players @param {Info} info @returns {Rules} */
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

/** The house rules that differ from the preset's, and have an effect. @param {string} preset @param {Rules} rules @param {Info} info */
export function changedRules(preset, rules, info) {
  const { changes } = choiceOf(preset, rules, info);
  return info.options.filter(
    (option) => option.house_rule && option.name in changes && applies(rules, option, info),
  );
}

/** @param {Option} option @param {Value} value */
const valueName = ({ name }, value) =>
  typeof value === "number" ? String(value) : t(`home.${name}_${value}`);

/** "Discarding wilds: Not allowed" @param {Rules} rules @param {Option} option */
export const settingWords = (rules, option) => [
  t("home.setting", { name: t(`home.${option.name}`) }),
  h("strong", {}, valueName(option, optionValue(rules, option))),
];

/** A game in one line. @param {{preset: string, rules: Rules, bots?: (string | null)[]} & Partial<Goal>} game @param {Info} info */
export function describeGame(game, info) {
  const { preset, rules, bots = [] } = game;
  const count = changedRules(preset, rules, info).length;
  const named = bots.flatMap((level) => (level ? t(`app.level_${level}`) : []));
  return [
    t(`app.preset_${preset}`),
    count && t("home.with_house_rules", { count }),
    usualStock(rules) !== info.presets[preset][rules.players].stock &&
      t("home.stock_of", { count: usualStock(rules) }),
    rules.teams && t("home.in_pairs"),
    named.length && t("home.bots", { count: named.length, levels: listOf([...new Set(named)]) }),
    ...goalWords(game),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {number} most @returns {[number, string][]} */
export const stockSizes = (most = 30) =>
  Array.from({ length: most }, (_, index) => [most - index, t("home.cards", { count: most - index })]);

/** @param {Info} info @returns {[string, string][]} */
export const levels = (info) => info.bots.map((level) => [level, t(`app.level_${level}`)]);

/** @param {string} name @param {string} about @param {string} value @param {boolean} checked @param {() => unknown} onchange */
const gameCard = (name, about, value, checked, onchange) =>
  h(
    "label",
    {},
    h("input", { type: "radio", name: "preset", value, checked, onchange }),
    h("strong", {}, name),
    h("span", { class: "muted" }, about),
  );

/**
 * The presets and the rules saved on this device, and the button that saves these.
 * @param {{preset: string, rules: Rules} & Goal} game @param {Info} info @param {Edit} edit @param {(() => unknown) | null} redraw
 */
function games(game, info, edit, redraw) {
  const { preset, rules } = game;
  /** Pairs belong to who is playing today. @param {Choice & Partial<Goal>} choice */
  const kept = (choice) => {
    const all = rulesOf(choice, rules.players, info);
    const { teams, ...changes } = choiceOf(choice.preset, all, info).changes;
    return { preset: choice.preset, changes, ...goalOf(choice) };
  };
  const now = kept({ ...game, ...choiceOf(preset, rules, info) });
  /** @param {Choice} choice */
  const isNow = (choice) => JSON.stringify(kept(choice)) === JSON.stringify(now);
  /** @param {Choice} next */
  const take = (next) =>
    edit((choice) => {
      const { teams = false } = choice.changes;
      Object.assign(choice, kept(next), { changes: { ...next.changes, teams } });
    });
  const isPlain = isNow({ preset, changes: {} });
  const saved = redraw ? savedRules() : [];
  const chosen = isPlain ? undefined : saved.find(isNow);
  const keeping = () => load(import("./saved-rules.js"));
  const cards = [
    ...Object.keys(info.presets).map((name) =>
      gameCard(t(`app.preset_${name}`), t(`home.about_${name}`), name, !chosen && name === preset, () =>
        chosen
          ? take({ preset: name, changes: {} })
          : edit((choice) => Object.assign(choice, { preset: name })),
      ),
    ),
    ...saved.map((each) => {
      const about = describeGame({ ...each, rules: rulesOf(each, rules.players, info) }, info);
      const remove = attempt(async () => (await keeping()).remove(each.name, () => redraw?.()));
      return h(
        "div",
        { class: "saved" },
        gameCard(each.name, about, "saved", each === chosen, () => take(each)),
        iconButton("close", t("home.remove", { name: each.name }), remove),
      );
    }),
  ];
  return {
    presets: h("div", { class: "presets", role: "group", "aria-label": t("home.rules") }, ...cards),
    save:
      redraw &&
      !chosen &&
      !isPlain &&
      button(
        t("home.save_rules"),
        attempt(async () => (await keeping()).save(now, redraw)),
      ),
  };
}

/**
 * The controls for a table's rules.
 * @param {{preset: string, rules: Rules} & Goal} game @param {Info} info @param {Edit} edit
 * @param {(() => unknown) | null} redraw for when the saved rules have changed; null for someone who only reads
 */
export function ruleFields(game, info, edit, redraw) {
  const { preset, rules } = game;
  const options = Object.fromEntries(info.options.map((option) => [option.name, option]));
  /** @param {Option} option @returns {(value: unknown) => unknown} */
  const setter = (option) => (value) =>
    edit(({ preset, changes }) => {
      if (value === optionValue(info.presets[preset][rules.players], option)) delete changes[option.name];
      else Object.assign(changes, { [option.name]: value });
    });
  /** @param {Option} option */
  function field(option) {
    /** @type {[Value, string][]} */
    const values = allowedValues(rules, option).map((value) => [value, valueName(option, value)]);
    return choice(option.name, t(`home.${option.name}`), optionValue(rules, option), values, setter(option));
  }
  /** @param {Option} option */
  const warning = (option) =>
    option.name === "restart_waits" &&
    !optionValue(rules, option) &&
    h("p", { class: "muted" }, t("home.often_blocked"));
  const groups = Object.entries(GROUPS).flatMap(([group, names]) => [
    h("h3", {}, t(`home.group_${group}`)),
    ...names.flatMap((name) =>
      applies(rules, options[name], info) ? [field(options[name]), warning(options[name])] : [],
    ),
  ]);
  const changed = changedRules(preset, rules, info);
  const count = changed.length;
  const { presets, save } = games(game, info, edit, redraw);
  return {
    presets,
    teams:
      allowedValues(rules, options.teams).length > 1 &&
      toggle("teams", t("home.teams"), rules.teams, setter(options.teams)),
    stock: choice("stock", t("home.stock"), usualStock(rules), stockSizes(), setter(options.stock)),
    goal: goalFields(game, (change) => edit((choice) => Object.assign(choice, change))),
    houseRules: [
      h(
        "details",
        { class: "house-rules" },
        h("summary", {}, t(count ? "home.house_rules_changed" : "home.house_rules", { count })),
        h("div", { class: "stack" }, ...groups),
      ),
      count > 0 &&
        h(
          "ul",
          { class: "differences" },
          ...changed.map((option) => h("li", {}, ...settingWords(rules, option))),
        ),
      save,
    ],
  };
}
