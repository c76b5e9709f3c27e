// Each side's chance through a round, as bands that add up to the whole height.
import { avatar } from "../../board/cards.js";
import { navigate } from "../../ui/app.js";
import { button, muted } from "../../ui/elements.js";
import { h } from "../../ui/render.js";
import { listOf, percent, t } from "../../ui/text.js";
import { faceOf, pathTo } from "./round.js";

/** A share, rounded to whole percent. @param {number} share */
export const whole = (share) => Math.round(100 * share) / 100;

/** @param {Review} review @param {number[]} seats */
export const sideName = ({ names }, seats) => listOf(seats.map((seat) => names[seat]));

/** @param {Review} review @param {number} first the side whose band lies at the bottom @param {number} at the move pointed at @param {(at: number) => unknown} point */
export function chanceChart(review, first, at, point) {
  const { chances, sides, names, seats } = review;
  const last = chances.length - 1;
  const order = sides.map((_, index) => (first + index) % sides.length);
  /** The top of a band, as a share of the height. @param {number} at @param {number} band */
  const top = (at, band) => order.slice(0, band + 1).reduce((sum, side) => sum + chances[at][side], 0);

  const bands = order.flatMap((side, band) => {
    const edge = chances.map((_, at) => `${at},${(100 * (1 - top(at, band))).toFixed(1)}`).join(" ");
    const colour = `seat-${sides[side].seats[0]}`;
    if (band === sides.length - 1)
      return h("polygon", { class: colour, points: `0,0 ${last},0 ${last},100 0,100` });
    return [
      h("polyline", { points: edge }),
      h("polygon", { class: colour, points: `0,100 ${edge} ${last},100` }),
    ];
  });
  const picture = h(
    "svg",
    { viewBox: `0 0 ${last} 100`, preserveAspectRatio: "none", "aria-hidden": "true" },
    bands.reverse(),
    h("path", { class: "half", d: `M0 50H${last}` }),
  );
  const marks = seats.map(({ costliest }, seat) =>
    costliest.map(({ at }) => {
      const band = Math.min(order.indexOf(seat % sides.length), sides.length - 2);
      return h("i", { class: `mark seat-${seat}`, vars: { x: at / last, y: top(at, band) } });
    }),
  );
  const shares = order.map((side) => {
    const { seats } = sides[side];
    return { seat: seats[0], name: sideName(review, seats), share: percent(whole(chances[at][side])) };
  });
  const slider = h("input", {
    type: "range",
    max: last,
    value: String(at),
    "aria-label": t("review.chances"),
    "aria-valuetext": `${at}: ${shares.map(({ name, share }) => `${name} ${share}`).join(", ")}`,
    oninput: ({ target }) => point(target.valueAsNumber),
  });
  const ticks = [1, 0.5, 0].map((share) => h("span", {}, percent(share)));
  const legend = shares.map(({ seat, name, share }) =>
    h("li", {}, avatar(names[seat], seat, faceOf(names[seat])), h("bdi", {}, name), " ", h("b", {}, share)),
  );
  return [
    h(
      "div",
      { class: "plot" },
      h("div", { class: "ticks", "aria-hidden": "true" }, ticks),
      h("div", { class: "chart", vars: { at: at / last } }, picture, marks, slider),
    ),
    muted(t("review.at_move", { number: at })),
    h("ul", { class: "legend" }, legend),
    muted(t("review.chart_about")),
    button(t("review.see_move", { number: at }), () => navigate(pathTo("replay", { move: at })), {
      icon: "play",
    }),
  ];
}
