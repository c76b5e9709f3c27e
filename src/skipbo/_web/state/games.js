// The start screen's list of games.
import { recall } from "./storage.js";

/** @param {ListedTable} game */
export function statusOf({ phase, seat, turn, unseen, given_away }) {
  if (seat === null) return given_away ? "given_away" : "sitting_out";
  if (phase === "playing") return turn === seat ? "your_turn" : "waiting";
  return unseen ? "result" : phase;
}

/** Only a dealt table shows its chat. @param {ListedTable} game */
export const unreadIn = ({ code, seat, phase, chat_ids }) =>
  seat === null || phase === "lobby" ? 0 : chat_ids.filter((id) => id > recall(`read.${code}`, 0)).length;

/** @param {ListedTable} game */
export const hasCompany = ({ bots }) => bots.filter((bot) => !bot).length > 1;

/** Whether other people, or news, wait for this player. @param {ListedTable} game */
export const calls = (game) =>
  game.unseen || game.given_away || (hasCompany(game) && ["your_turn", "between"].includes(statusOf(game)));

/** @param {ListedTable} game */
function rank(game) {
  if (statusOf(game) !== "your_turn") return calls(game) || unreadIn(game) ? 3 : game.title ? 4 : 5;
  return game.time_left === null ? (hasCompany(game) ? 1 : 2) : -1 / (1 + game.time_left);
}

/** Each table once. Your turn comes first, and of those the nearest deadline. @param {ListedTable[]} games */
export const inOrder = (games) =>
  [...new Map(games.map((game) => [game.code, game])).values()].sort((a, b) => rank(a) - rank(b));
