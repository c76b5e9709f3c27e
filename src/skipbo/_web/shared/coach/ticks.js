// What became of each day's puzzles: a level's name if it was solved, with "_shown" if its solution was watched.
import { recall, remember } from "../../lib/storage.js";

/** As many as the server keeps. */
const DAYS_KEPT = 730;

/** The player's own day, as 2026-12-25. @param {Date} now */
export const dayOf = (now) =>
  new Date(now.getTime() - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);

export const allMarks = () => recall("puzzles", /** @type {Record<string, string[]>} */ ({}));

/** @param {string} day @param {string} mark */
export const hasMark = (day, mark) => allMarks()[day]?.includes(mark) ?? false;

/** @param {Record<string, string[]>} more by day */
export function addMarks(more) {
  const [all, before] = [allMarks(), JSON.stringify(allMarks())];
  for (const [day, marks] of Object.entries(more)) all[day] = [...new Set([...(all[day] ?? []), ...marks])];
  const kept = Object.fromEntries(Object.entries(all).sort().slice(-DAYS_KEPT));
  if (JSON.stringify(kept) !== before) remember("puzzles", kept);
}

/** Days in a row with a puzzle solved. Today's may be still to come. @param {string} today */
export function streak(today) {
  const all = allMarks();
  /** @param {number} daysAgo */
  const solved = (daysAgo) =>
    all[new Date(Date.parse(today) - daysAgo * 86400000).toISOString().slice(0, 10)]?.some(
      (mark) => !mark.endsWith("_shown"),
    );
  const first = solved(0) ? 0 : 1;
  let days = 0;
  while (solved(first + days)) days++;
  return days;
}
