// Which days' puzzles are solved, and the calendar to choose one from.
import { allMarks } from "../../state/storage.js";
import { iconButton, muted, openDialog } from "../../ui/elements.js";
import { h } from "../../ui/render.js";
import { language, t } from "../../ui/text.js";

export const LEVELS = ["easy", "medium", "hard"];

/** @param {string} day @param {string} mark */
export const hasMark = (day, mark) => allMarks()[day]?.includes(mark);

/** On its day or later. @param {string} day @param {string} level */
export const isSolved = (day, level) => hasMark(day, level) || hasMark(day, `${level}_late`);

/** @param {string} day @param {Intl.DateTimeFormatOptions} parts */
export const dayName = (day, parts) => new Date(`${day}T12:00`).toLocaleDateString(language, parts);

/** @param {string} shown the day whose puzzle is open @param {string} today @returns {Promise<string | undefined>} */
export function chooseDay(shown, today) {
  let [year, month, number] = shown.split("-").map(Number);
  if (shown === today && number === 1) month--; // this month has no earlier day
  /** Numbers outside the month run on into its neighbours. @param {number} number */
  const dayAt = (number) => new Date(Date.UTC(year, month - 1, number)).toJSON().slice(0, 10);
  /** @param {string} day @param {(day: string) => void} choose */
  function cell(day, choose) {
    const solved = LEVELS.map((level) => isSolved(day, level));
    const counts = { solved: solved.filter(Boolean).length, all: LEVELS.length };
    const props = {
      key: day,
      type: "button",
      disabled: day > today,
      "aria-current": day === shown && "date",
      "aria-label": t("puzzle.day", { day: dayName(day, { day: "numeric", month: "long" }), ...counts }),
      onclick: () => choose(day),
    };
    const dots = solved.map((is) => h("i", { class: is && "reached" }));
    return h("button", props, String(Number(day.slice(8))), h("span", { class: "progress" }, dots));
  }
  return openDialog(t("puzzle.earlier"), "", (close) => {
    const blanks = (new Date(dayAt(1)).getUTCDay() + 6) % 7; // since Monday
    const days = Array.from({ length: 42 }, (_, index) => dayAt(index + 1 - blanks));
    return [
      h(
        "div",
        { class: "puzzle-month" },
        iconButton("back", t("puzzle.month_before"), () => month--),
        h("strong", { role: "status" }, dayName(dayAt(1), { month: "long", year: "numeric" })),
        iconButton("forward", t("puzzle.month_after"), () => month++, {
          disabled: dayAt(32).slice(0, 7) > today,
        }),
      ),
      h(
        "div",
        { class: "puzzle-days" },
        days
          .slice(0, 7)
          .map((day) => h("small", { "aria-hidden": "true" }, dayName(day, { weekday: "narrow" }))),
        days.map((day) =>
          day.slice(0, 7) === dayAt(1).slice(0, 7) ? cell(day, close) : h("span", { key: day }),
        ),
      ),
      muted(t("puzzle.earlier_about")),
    ];
  });
}
