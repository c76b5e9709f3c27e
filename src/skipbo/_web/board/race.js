import { h, refill, setVariables } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { avatar } from "./cards.js";

/** How far each player is through their stock. It repeats the board, so screen readers skip it. @param {HTMLElement} place @param {Pick<import("../lib/types.js").Dealt, "view" | "scores"> & {seats: {name: string}[]}} state */
export function drawRace(place, { view, seats, scores }) {
  const left = view.seats.map((seat) => seat.stock_count);
  const sizes = [view.rules.stock].flat();
  refill(place, [left, scores], () => [
    h(
      "div",
      { class: "race", "aria-hidden": "true" },
      h("strong", { class: "muted" }, t("table.race")),
      ...seats.map(({ name }, seat) =>
        setVariables(
          h(
            "div",
            { class: `seat-${seat}` },
            avatar(name, seat),
            h("span", { class: "track" }),
            h("b", {}, String(left[seat])),
            scores.length > 0 && h("small", { class: "muted" }, t("table.points", { count: scores[seat] })),
          ),
          { left: Math.min(1, left[seat] / Math.max(...sizes)) },
        ),
      ),
    ),
  ]);
}
