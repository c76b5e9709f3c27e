// The tutorial's positions and steps. Piles are written bottom first, with W for a wild and | between piles.
import { WILD } from "../../board/moves.js";

/**
 * @typedef {object} Step
 * @property {string} say a message of the tutorial's catalogue
 * @property {RegExp[]} [moves] what to play, in order. Without any, the step is only read.
 * @property {string} [mark] the move to point at, where several will do
 * @property {string[]} [reply] the opponent's turn that follows
 * @property {[string, number]} [about] a pile to point at, and its seat
 * @property {Record<string, string>} [traps] tempting moves without their pile's number, and the message that says what is wrong with each
 * @property {boolean} [unaided] marks the cards only after a miss
 */
/**
 * @typedef {object} Cards
 * @property {string} building each pile's top card
 * @property {string} hand
 * @property {string} stock
 * @property {string} [discards]
 * @property {string} [rivalStock]
 * @property {number} [turns]
 * @property {number} [played]
 */
/** @typedef {{name: string, cards: Cards, steps: Step[]}} Lesson Its last step sums up. */

/** @type {Lesson} */
const MUST_START = {
  name: "must_start",
  cards: { building: "10|4|7", hand: "2 3 3 9 12", stock: "3 6 8 2 10 6", discards: "9|12" },
  steps: [{ say: "must_start", moves: [/^S-B4/] }, { say: "must_start_done" }],
};

/** @param {"open" | "classic"} preset @returns {Lesson[]} */
export function lessons(preset) {
  const open = preset === "open";
  return [
    {
      name: "piles",
      cards: { building: "", hand: "1 2 5 8 11", stock: "3 6 8 2 10 7 12 3 9 4", turns: 0 },
      steps: [
        { say: "goal", about: ["S", 0] },
        { say: `start_${preset}`, moves: [open ? /^S-B/ : /^H1-B/] },
        { say: `count_${preset}`, moves: [open ? /^H5-B/ : /^H2-B/] },
        { say: `piles_done_${preset}` },
      ],
    },
    {
      name: "stock",
      cards: { building: "10|4|7|2", hand: "2 4 7 9 11", stock: "3 6 8 2 4 7 10 12 5" },
      steps: [
        { say: "stock_fits", moves: [/^S-B2/] },
        { say: "stock_reach", moves: [/^H11-B1/, /^S-B1/] },
        { say: `stock_done_${preset}` },
      ],
    },
    {
      name: "wilds",
      cards: { building: "4|9|1|10", hand: "3 6 9 12 W", stock: "3 6 8 2 10 4 7" },
      steps: [
        { say: "wild_gap", moves: [/^HW-B1/] },
        { say: "wild_on", moves: [/^H6-B1/, /^S-B1/] },
        { say: `wilds_done_${preset}` },
      ],
    },
    {
      name: "hand",
      cards: { building: "5|1|9|6", hand: "2 6 7", stock: "3 6 8 2 10 12", played: 2 },
      steps: [{ say: "hand_out", moves: Array(3).fill(/^H\d+-B/) }, { say: "hand_done" }],
    },
    {
      name: "discards",
      cards: { building: "6|2|1|4", hand: "4 6 8 10 11", stock: "3 6 8 2 7 10", discards: "9|12" },
      steps: [
        { say: "discard_end", about: ["D1", 0] },
        { say: "discard_down", moves: [/^H8-D1/], reply: ["H7-B1", "H11-D1"] },
        { say: "discard_use", moves: [/^D1-B1/, /^D1-B1/, /^S-B1/] },
        { say: "discards_done" },
      ],
    },
    ...(open ? [MUST_START] : []),
    {
      name: "rival",
      cards: {
        building: "7|2|3|1",
        hand: "6 8 9 12 12",
        stock: "3 6 8 2 7",
        discards: "11|12",
        rivalStock: "2 9 5 10",
      },
      steps: [
        { say: "rival_watch", moves: [/^H8-B1/], about: ["S", 1] },
        {
          say: `rival_stop_${preset}`,
          moves: [/^end|^H(6|12)-D/],
          mark: open ? "end" : "H12-D2",
          traps: { "H9-B": "rival_fed", "H9-D": "rival_kept" },
        },
        { say: "rival_done" },
      ],
    },
    {
      name: "win",
      cards: { building: "2|8|7|10", hand: "2 3 7 12 W", stock: "6", discards: "12|7 5", rivalStock: "4 12" },
      steps: [
        { say: "win_find", moves: [/^H3-B1/, /^HW-B1/, /^D2-B1/, /^S-B1/], unaided: true },
        { say: "win_done" },
      ],
    },
  ];
}

/** @param {string} text */
const pile = (text) => (text.match(/\w+/g) ?? []).map((word) => Number(word) || WILD);
/** @param {string} text */
const fourPiles = (text) => [0, 1, 2, 3].map((index) => pile(text.split("|")[index] ?? ""));

/** @param {Cards} cards @param {Rules} rules @returns {Position} */
export function positionOf(cards, rules) {
  const { building, hand, stock, discards = "", turns = 6, played = 0 } = cards;
  return {
    rules: { ...rules, stock: 10 },
    turn: 0,
    turns,
    played,
    started: 0,
    passes: 0,
    quiet: 0,
    completed: [],
    building: fourPiles(building).map((top) => ({ value: top[0] ?? 0, cards: top })),
    draw: pile("1 5 1 8 3 10 6 2 7 4 8 11 5 1 9 12 6 9 11 5 12"),
    seats: [
      { stock: pile(stock), hand: pile(hand), discards: fourPiles(discards) },
      {
        stock: pile(cards.rivalStock ?? (turns ? "1 2 9 5 4 3 12" : "1 7 5 10 2 9 5 4 3 12")),
        hand: pile(turns ? "4 6 7 11" : ""),
        discards: fourPiles(turns ? "12|6" : ""),
      },
    ],
  };
}
