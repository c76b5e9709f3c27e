// What the page keeps beside the database: a copy of the list of games.
import { api, ROOT } from "../api/calls.js";
import { recall, remember } from "../state/storage.js";

const KEY = `games ${new URL(ROOT).pathname}`;

/** For the start screen, before Python is ready. */
export const listedGames = () => recall(KEY, { games: [], kept: [] });

export const copyGames = async () => remember(KEY, await api("GET games"));
