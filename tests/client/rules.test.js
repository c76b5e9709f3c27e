import assert from "node:assert/strict";
import { test } from "node:test";
import { bodyOf, draftOf } from "../../src/skipbo/_web/state/lobby.js";
import { choiceOf, gameOf, goalOf, rulesOf, withScoring } from "../../src/skipbo/_web/state/rules.js";

const info = JSON.parse(process.env.INFO); // from test_state.py
const choice = (preset, changes = {}, goal = {}) => ({ preset, changes, ...goalOf(goal) });

test("a scoring counts only in a match, and a target follows it", () => {
  assert.equal(goalOf({ scoring: "cards_left" }).scoring, "winner");
  assert.equal(goalOf({ scoring: "cards_left", rounds: 2 }).scoring, "cards_left");
  const targets = [500, 60, 9999, null].map(
    (target) => withScoring({ target, scoring: "winner" }, "cards_left").target,
  );
  assert.deepEqual(targets, [100, 25, 250, null]);
});

test("an option that does not apply is dealt as its preset has it", () => {
  const dealt = (changes) => rulesOf(choice("classic", changes), 2, info);
  assert.deepEqual(dealt({ wilds: 0, wild_on_wild: false, must_start: false }), dealt({ wilds: 0 }));
  assert.equal(dealt({ wild_on_wild: false }).wild_on_wild, false);
});

test("any game's choice gives that game again", () => {
  let seed = 1;
  const oneOf = (items) => {
    seed = (seed * 48271) % 2147483647;
    return items[seed % items.length];
  };
  for (let count = 0; count < 300; count++) {
    const options = info.options.filter(({ name }) => name !== "players" && oneOf([true, false]));
    const changes = Object.fromEntries(options.map(({ name, values }) => [name, oneOf(values)]));
    const game = gameOf(choice(oneOf(Object.keys(info.presets)), changes), oneOf([2, 4, 5]), info);
    assert.deepEqual(gameOf(choiceOf(game, info), game.rules.players, info), game);
  }
});

test("a game has the family's name for as long as it is that game, whoever plays", () => {
  const ours = { ...choice("spite", { places: 4 }, { rounds: 5 }), name: "Ours" };
  const name = (changes, players = 2) => gameOf({ ...ours, changes }, players, info, [ours]).rules_name;
  assert.deepEqual(
    [name(ours.changes), name({ places: 4, teams: true }, 4), name({ places: 4, hand: 4 })],
    ["Ours", "Ours", null],
  );
});

test("a lobby's draft keeps a handicap with its player, and pairs through five seats", () => {
  const seats = ["a", "b", "c", "d"].map((id) => ({ id }));
  const rules = { ...info.presets.open[4], teams: true, stock: [20, 10, 20, 20] };
  const draft = draftOf({ ...goalOf({}), preset: "open", rules, seats, starter: 1 }, info);
  draft.seats.unshift(null);
  const five = bodyOf(draft, info);
  assert.deepEqual([five.rules.stock, five.rules.teams, five.starter], [[20, 20, 10, 20, 20], false, 2]);
  const next = draftOf({ ...five, preset: "open" }, info, draft);
  next.seats.push(null);
  assert.equal(bodyOf(next, info).rules.teams, true);
});
