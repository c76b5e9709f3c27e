// From what a player chooses to the game that is dealt, and back. What a form hides has no effect.

/** @param {Partial<Goal>} game */
export const isMatch = ({ target, rounds }) => Boolean(target) || (rounds ?? 1) > 1;

/** @param {Partial<Goal>} game @returns {Goal} */
export function goalOf({ target = null, rounds = null, minutes = null, scoring = "winner" }) {
  return { target, rounds, minutes, scoring: isMatch({ target, rounds }) ? scoring : "winner" };
}

/** Of saved rules, as a table takes it. */
export const LONGEST_NAME = 30;

/** The usual targets. Those in one place make matches of about one length. */
export const TARGETS = { winner: [100, 250, 500, 1000], cards_left: [25, 50, 100, 250] };

/** @param {Goal} goal @param {Goal["scoring"]} scoring */
export const withScoring = ({ target, scoring: old }, scoring) => ({
  scoring,
  target: target && TARGETS[scoring][Math.max(0, TARGETS[old].filter((each) => each <= target).length - 1)],
});

/** The stock of those without a handicap. @param {Rules} rules */
export const usualStock = (rules) => Math.max(...[rules.stock].flat());

/** Seat 0's stock is smaller by a head start. Below zero, its opponents' are. @param {Rules} rules @param {number} cards @returns {Rules} */
export function withHeadStart(rules, cards) {
  const { players, teams } = rules;
  const isAhead = (/** @type {number} */ seat) =>
    cards > 0 ? !seat : seat % (teams ? players / 2 : players);
  const size = usualStock(rules);
  const stock = Array.from({ length: players }, (_, seat) => size - (isAhead(seat) ? Math.abs(cards) : 0));
  return cards ? { ...rules, stock } : rules;
}

/** Rules may leave out an option that is at its default. @param {Rules} rules @param {RuleOption} option */
export const optionValue = (rules, option) =>
  /** @type {Value} */ (option.name === "stock" ? usualStock(rules) : (rules[option.name] ?? option.default));

/** The values that an option can have beside the others. @param {Rules} rules @param {RuleOption} option */
export const allowedValues = (rules, { values, needs }) =>
  values.filter((value) =>
    needs.every((need) => need.value !== value || need.allowed.some((each) => each === rules[need.other])),
  );

/** Whether an option makes any difference beside the others. @param {Rules} rules @param {RuleOption} option @param {Info} info */
export const applies = (rules, { only_with }, info) =>
  info.options.every((other) => only_with[other.name]?.includes(optionValue(rules, other)) ?? true);

/** Every option is in it. @param {Pick<Choice, "preset" | "changes">} choice @param {number} players @param {Info} info @returns {Rules} */
export function rulesOf({ preset, changes }, players, info) {
  const plain = info.presets[preset][players];
  const rules = { ...plain, ...changes, players };
  for (const option of info.options) {
    const value = optionValue(applies(rules, option, info) ? rules : plain, option);
    const allowed = allowedValues(rules, option);
    Object.assign(rules, { [option.name]: allowed.includes(value) ? value : allowed.at(-1) });
  }
  return rules;
}

/** The fewest changes to its preset that give a game. @param {Game} game @param {Info} info @returns {Choice} */
export function choiceOf({ preset, rules, ...goal }, info) {
  const choice = { preset, changes: {}, ...goalOf(goal) };
  for (const option of info.options) {
    const value = optionValue(rules, option);
    if (applies(rules, option, info) && optionValue(rulesOf(choice, rules.players, info), option) !== value)
      Object.assign(choice.changes, { [option.name]: value });
  }
  return choice;
}

/** The house rules that differ from the preset's. @param {Game} game @param {Info} info */
export function changedRules(game, info) {
  const { changes } = choiceOf(game, info);
  return info.options.filter((option) => option.house_rule && option.name in changes);
}

/** A game as it is saved, without pairs: they belong to who is playing today. @param {Game} game @param {Info} info @returns {Choice} */
export const toSave = (game, info) => choiceOf({ ...game, rules: { ...game.rules, teams: false } }, info);

/** The game that a choice deals, under its name if it is among `saved`. @param {Choice} choice @param {number} players @param {Info} info @param {SavedRules[]} saved @returns {Game} */
export function gameOf(choice, players, info, saved = []) {
  const game = { preset: choice.preset, rules: rulesOf(choice, players, info), ...goalOf(choice) };
  const essence = (/** @type {Game} */ each) => JSON.stringify(toSave(each, info));
  const same = saved.find(
    (each) => [...each.name].length <= LONGEST_NAME && essence(gameOf(each, players, info)) === essence(game),
  );
  return { ...game, rules_name: isPlain(game, info) ? null : (same?.name ?? null) };
}

/** @param {Game} game @param {Info} info */
export const isPlain = (game, info) =>
  !(isMatch(game) || game.minutes || Object.keys(toSave(game, info).changes).length);

/** Pick a game. Nothing stays of the last one. @param {Partial<Choice> & {preset: string}} game @returns {Choice} */
export const picked = ({ preset, changes, ...goal }) => ({
  preset,
  changes: { ...changes },
  ...goalOf(goal),
});
