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
