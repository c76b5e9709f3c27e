// What the page keeps beside the database: a copy of the list of games.
import { api, ROOT } from "../api/calls.js";
import { recall, remember } from "../state/storage.js";
import { databaseFor, STORE } from "./disk.js";

const KEY = `games ${new URL(ROOT).pathname}`;

/** For the start screen, before Python is ready. */
export const listedGames = () => recall(KEY, { games: [], kept: [] });

export const copyGames = async () => remember(KEY, await api("GET games"));

/** Whether disk.js may have saved anything here, which can be told without Python. @returns {Promise<boolean>} */
export const mayHaveGames = () =>
  new Promise((resolve, reject) => {
    const opening = indexedDB.open(databaseFor(ROOT));
    opening.onerror = reject;
    opening.onupgradeneeded = () => {
      resolve(false);
      opening.transaction?.abort(); // Looking must not make a database.
    };
    opening.onsuccess = () => {
      const counting = opening.result.transaction(STORE).objectStore(STORE).count();
      Object.assign(counting, { onsuccess: () => resolve(counting.result > 0), onerror: reject });
      opening.result.close();
    };
  }).catch(() => true); // The worker will say what is wrong.
