// What the page keeps beside the database: a copy of the list of games, and the seats' tokens.
import { api, ROOT } from "../lib/api.js";
import { heldSeats, keepSeat, playerKey, recall, remember } from "../lib/storage.js";

const KEY = `games ${new URL(ROOT).pathname}`;

/** For the start screen, before Python is ready. @returns {{games: import("../lib/types.js").SavedGame[]}} */
export const listedGames = () => recall(KEY, { games: [], kept: [] });

/** @returns whether the copy was out of date */
export async function copyGames() {
  const shown = () => JSON.stringify(listedGames(), (key, value) => (key === "time_left" ? 0 : value));
  const before = shown();
  remember(KEY, await api("games"));
  return shown() !== before;
}

/** A crash can lose the last seconds of localStorage. Every seat is this device's, so ask again. @returns the tables' codes */
export async function recoverSeats() {
  const codes = [];
  for (const game of listedGames().games) {
    const { code, names, bots } = game;
    const held = Object.keys(heldSeats(code)).length;
    if (held >= names.filter((name, seat) => name && !bots[seat]).length) continue;
    keepSeat(game);
    /** @type {import("../lib/types.js").State} */
    const { seats } = await api(`tables/${code}`);
    for (const seat of seats) {
      if (!seat || seat.bot || seat.left || seat.id in heldSeats(code)) continue;
      keepSeat(
        await api(`tables/${code}/join`, { body: { name: seat.name, player: playerKey(), guest: true } }),
      );
    }
    if (Object.keys(heldSeats(code)).length > held) codes.push(code);
  }
  return codes;
}
