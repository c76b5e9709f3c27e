import assert from "node:assert/strict";
import { test } from "node:test";
import {
  advanced,
  expected,
  heard,
  held,
  interruption,
  isConcealed,
  logged,
  newest,
  newTable,
  received,
  revealed,
} from "../../src/skipbo/_web/state/table.js";

const person = (id, more) => ({ id, name: id, bot: null, present: true, ...more });
const SEATS = [person("ann"), person("ben"), person("pip", { bot: "casual" })];

/** Ann's state, unless `more` says otherwise. */
const state = (version, { turn = 0, turns = 0, legal = ["H5-B1", "H5-D1"], ...more } = {}) => ({
  version,
  deal: 1,
  moves: 0,
  phase: "playing",
  seat: 0,
  seats: SEATS,
  result: null,
  event: null,
  duty: null,
  view: { turn, turns, legal },
  ...more,
});
const step = (version, moves, move, more) => state(version, { moves, event: { seat: 0, move }, ...more });

/** Frozen, so that a transition that changes its input fails. */
function frozen(value) {
  if (value && typeof value === "object") Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}
const show = (table, next, isTyping) => frozen(advanced(frozen(received(frozen(table), next)), isTyping));
const after = (tokens, ...states) =>
  states.reduce((table, next) => show(table, next), newTable("CODE", tokens));
const [ANN, BOTH] = [{ ann: "a" }, { ann: "a", ben: "b" }];

test("states wait in order, and an older one is dropped unless the connection is new", () => {
  const table = [state(6), state(7), state(6)].reduce(
    (table, next) => received(table, next),
    after(ANN, state(5)),
  );
  assert.deepEqual([table.shown.version, ...table.queue.map(({ version }) => version)], [5, 6, 7]);
  assert.equal(newest(received(table, state(2), true)).version, 2);
});

test("the log grows by a step, shrinks by an undo, and is dropped after a gap", () => {
  const moves = (table) => table.events.map(({ move }) => move);
  const two = after(ANN, state(1), step(2, 1, "H5-B1"), step(3, 2, "H6-B1"));
  assert.deepEqual(moves(two), ["H5-B1", "H6-B1"]);
  assert.deepEqual(moves(show(two, state(3, { moves: 2 }))), ["H5-B1", "H6-B1"]);
  assert.deepEqual(moves(show(two, state(4, { moves: 1 }))), ["H5-B1"]);
  const later = show(two, step(5, 2, "H6-B2"));
  assert.deepEqual(moves(later), []);
  const events = ["H5-B1", "H6-B2", "S-B1"].map((move) => ({ move }));
  assert.deepEqual(moves(logged(later, { deal: 1, events, chat: [] })), ["H5-B1", "H6-B2"]);
  assert.deepEqual(moves(logged(later, { deal: 2, events, chat: [] })), []);
});

test("a move on the board and a warning outlast news that is no move", () => {
  const table = {
    ...after(ANN, state(1)),
    move: { text: "H5-D1", stage: "unsent" },
    warning: { text: "No" },
  };
  assert.deepEqual([show(table, state(1)).move, show(table, state(1)).warning], [table.move, table.warning]);
  assert.deepEqual([show(table, state(2)).move, show(table, state(2)).warning], [null, null]);
});

test("advice stays for as long as it is followed", () => {
  const table = { ...after(ANN, state(1)), advice: { version: 1, line: ["H5-B1", "S-B1"] } };
  const followed = show(table, step(2, 1, "H5-B1"));
  assert.deepEqual(followed.advice, { version: 2, line: ["S-B1"] });
  assert.equal(show(followed, step(3, 2, "S-B1")).advice, null);
  assert.equal(show(table, step(2, 1, "H5-B2")).advice, null);
});

test("on a shared device a hand shows for one turn, even after the other has left", () => {
  const table = after(BOTH, state(1));
  assert.deepEqual([held(table), isConcealed(table), isConcealed(revealed(table))], [[0, 1], true, false]);
  const seats = [person("ann", { left: true }), ...SEATS.slice(1)];
  const next = show(revealed(table), state(2, { seat: 1, turn: 1, turns: 1, seats }));
  assert.deepEqual([held(next), isConcealed(next), expected(next)], [[1], true, "pass_to"]);
  assert.equal(isConcealed(show(revealed(next), state(3, { seat: 1, turn: 1, turns: 4, seats }))), false);
});

test("a guest who went before the deal leaves no curtain", () => {
  const seats = [SEATS[0], null, SEATS[2]];
  const table = after(
    BOTH,
    { ...state(1), view: null },
    { ...state(2, { seats }), view: null },
    state(3, { seats }),
  );
  assert.equal(isConcealed(table), false);
});

test("neither the curtain nor the result opens over someone who is typing, nor later by itself", () => {
  const isOpen = (table) => Boolean(interruption(table)) && interruption(table) !== table.dismissed;
  const table = revealed(after(BOTH, state(1)));
  for (const next of [state(2, { seat: 1, turn: 1, turns: 1 }), state(2, { result: {}, phase: "over" })]) {
    assert.equal(isOpen(show(table, next, false)), true);
    assert.equal(isOpen(show(table, next, true)), false);
    assert.equal(isOpen(show(show(table, next, true), next, false)), false);
    assert.equal(isOpen(show(show(table, next, false), next, true)), true);
  }
});

test("the token of a seat that is gone is dropped, and that of one still to come is kept", () => {
  const table = after({ ...BOTH, new: "n" }, state(1), state(2, { seats: [SEATS[0], null, SEATS[2]] }));
  assert.deepEqual(Object.keys(table.tokens), ["ann", "new"]);
});

test("skipping ends at a person's turn", () => {
  const table = { ...after(ANN, state(1, { turn: 2 })), skipping: true };
  assert.deepEqual(
    [2, 0].map((turn) => show(table, state(2, { turn })).skipping),
    [true, false],
  );
});

test("a chat line is listed once, in its place", () => {
  const table = heard(heard(after(ANN, state(1)), [{ id: 9 }]), [{ id: 4 }, { id: 9 }]);
  assert.deepEqual(table.chat, [{ id: 4 }, { id: 9 }]);
});

test("the prompt says what is expected", () => {
  const ann = (more) => [person("ann", more), person("ben", { present: false }), SEATS[2]];
  for (const [more, chosen, key] of [
    [{}, undefined, "can_build_discard"],
    [{}, ["H5-D1"], "chosen_discard"],
    [{}, [], "chosen_nothing"],
    [{ duty: "must_play_one" }, [], "must_play_one"],
    [{ turn: 1 }, undefined, "their_turn"],
    [{ turn: 1, seats: ann() }, undefined, "waiting_for"],
    [{ seats: ann({ stand_in: true }) }, undefined, "stand_in_yours"],
    [{ seats: ann({ stand_in: true, left: true }) }, undefined, "you_left"],
    [{ seats: ann({ present: false }), seat: null, turn: 2 }, undefined, "nobody_here"],
  ])
    assert.equal(expected(after(ANN, state(1, more)), chosen), key);
});
