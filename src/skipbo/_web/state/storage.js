// What this device remembers. Where the browser refuses storage, it lasts until the page closes.
import { redraw } from "./store.js";

/** @type {Map<string, string>} */
const unsaved = new Map();

/** Has an event for each key that is written. */
export const stored = new EventTarget();

/** @template T @param {string} key @param {T} fallback @returns {T} */
export function recall(key, fallback) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(`skipbo.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  const text = JSON.stringify(value);
  if (text === JSON.stringify(recall(key, null))) return;
  try {
    if (value === null) localStorage.removeItem(`skipbo.${key}`);
    else localStorage.setItem(`skipbo.${key}`, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
  stored.dispatchEvent(new Event(key));
  redraw();
}

/** @param {RegExp} pattern */
export function storedKeys(pattern) {
  let keys = [...unsaved.keys()];
  try {
    keys = keys.concat(Object.keys(localStorage).flatMap((key) => /^skipbo\.(.*)/.exec(key)?.[1] ?? []));
  } catch {}
  return keys.filter((key) => pattern.test(key));
}

/** The tokens of this device's seats at a table, by seat id. @param {string} code @returns {Record<string, string>} */
export const heldSeats = (code) => recall(`seats.${code}`, {});

/** @param {Credentials} seat */
export const keepSeat = ({ code, id, token }) =>
  remember(`seats.${code}`, { ...heldSeats(code), [id]: token });

/** The tables whose seats came by link. @returns {string[]} */
export const linked = () => recall("linked", []);

/** @param {string} code */
export const unlink = (code) =>
  remember(
    "linked",
    linked().filter((other) => other !== code),
  );

/** @returns {Omit<Household, "profile">} */
export const household = () => recall("household", { people: [], current: null, devices: [] });

/** @returns {SavedRules[]} */
export const savedRules = () => recall("saved_rules", []);

/** Milliseconds for a card's glide, the rest after another player's move, and taking back a discard. */
export const SPEEDS = {
  slow: { glide: 560, rest: 650, grace: 3000 },
  normal: { glide: 360, rest: 300, grace: 1500 },
  fast: { glide: 190, rest: 80, grace: 900 },
  instant: { glide: 0, rest: 0, grace: 0 },
};

export const settings = {
  name: "",
  language: "auto",
  theme: "auto",
  speed: "normal",
  sound: true,
  remarks: true,
  large: false,
  tutor: false,
  ...recall("settings", {}),
};

export const pace = () => SPEEDS[/** @type {keyof SPEEDS} */ (settings.speed)] ?? SPEEDS.normal;

/** Another tab may have changed the others. @param {Partial<typeof settings>} change */
export const changeSettings = (change) =>
  remember("settings", Object.assign(settings, recall("settings", {}), change));

/** What became of each day's puzzles: a level if it was solved, with "_late" if on a later day or "_shown" if its solution was watched. @returns {Record<string, string[]>} */
export const allMarks = () => recall("puzzles", {});

/** Two years are kept, as on the server. @param {Record<string, string[]>} more by day */
export function addMarks(more) {
  const all = allMarks();
  for (const [day, marks] of Object.entries(more)) all[day] = [...new Set([...(all[day] ?? []), ...marks])];
  remember("puzzles", Object.fromEntries(Object.entries(all).sort().slice(-730)));
}

/** The player's own day, as 2026-12-25. @param {Date} now */
export const dayOf = (now) =>
  new Date(now.getTime() - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);

/** Days in a row on which a puzzle was solved. Today's may be still to come. @param {Record<string, string[]>} marks @param {string} today */
export function streak(marks, today) {
  /** @param {number} daysAgo */
  const solved = (daysAgo) =>
    marks[new Date(Date.parse(today) - daysAgo * 86400000).toISOString().slice(0, 10)]?.some(
      (mark) => !mark.includes("_"),
    );
  const first = solved(0) ? 0 : 1;
  let days = 0;
  while (solved(first + days)) days++;
  return days;
}
