// What the page keeps beside the database: a copy of the list of games.
import { api, ROOT } from "../lib/api.js";
import { recall, remember } from "../lib/storage.js";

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
