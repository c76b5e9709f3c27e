// Each side's chance through a round, as bands that add up to the whole height.
/** @import { Review } from "../../lib/types.js" */
import { avatar } from "../../board/cards.js";
import { button, fill, h, setAttribute, setVariables } from "../../lib/dom.js";
import { navigate } from "../../lib/router.js";
import { listOf, t } from "../../lib/text.js";
import { scrubber } from "../../shared/coach/frames.js";
import { pathTo } from "../../shared/coach/round.js";
import { percent, whole } from "../../shared/coach/words.js";

/** @param {string} tag @param {Record<string, string>} attributes @param {Element[]} children */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) setAttribute(element, name, value);
  return fill(element, ...children);
}

/** @param {Review} review @param {number[]} seats */
export const sideName = ({ names }, seats) => listOf(seats.map((seat) => names[seat]));

/** @param {Review} review @param {number} first the side whose band lies at the bottom */
export function chanceChart(review, first) {
  const { chances, sides, names, seats } = review;
  const last = Math.max(1, chances.length - 1);
  const order = sides.map((_, index) => (first + index) % sides.length);
  /** The top of a band, as a share of the height. @param {number} at @param {number} band */
  const top = (at, band) => order.slice(0, band + 1).reduce((sum, side) => sum + chances[at][side], 0);

  const bands = order.flatMap((side, band) => {
    const edge = chances.map((_, at) => `${at},${(100 * (1 - top(at, band))).toFixed(1)}`).join(" ");
    const colour = `seat-${sides[side].seats[0]}`;
    if (band === sides.length - 1)
      return svg("polygon", { class: colour, points: `0,0 ${last},0 ${last},100 0,100` });
    return [
      svg("polyline", { points: edge }),
      svg("polygon", { class: colour, points: `0,100 ${edge} ${last},100` }),
    ];
  });
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${last} 100`, preserveAspectRatio: "none", "aria-hidden": "true" },
    ...bands.reverse(),
    svg("path", { class: "half", d: `M0 50H${last}` }),
  );
  const marks = seats.flatMap(({ costliest }, seat) =>
    costliest.map(({ at }) => {
      const band = Math.min(order.indexOf(seat % sides.length), sides.length - 2);
      return setVariables(h("i", { class: `mark seat-${seat}` }), { x: at / last, y: top(at, band) });
    }),
  );

  const legend = h("ul", { class: "legend" });
  const [moment, when] = [h("span"), h("p", { class: "muted" })];
  /** @param {number} at */
  const point = (at) => {
    setVariables(chart, { at: at / last });
    moment.textContent = t("review.see_move", { number: at });
    const items = order.map((side) =>
      h(
        "li",
        {},
        avatar(names[sides[side].seats[0]], sides[side].seats[0]),
        h("bdi", {}, sideName(review, sides[side].seats)),
        " ",
        h("b", {}, percent(whole(chances[at][side]))),
      ),
    );
    fill(when, t("review.at_move", { number: at }));
    fill(legend, ...items);
    slider.ariaValueText = `${at}: ${items.map((item) => item.textContent).join(", ")}`;
  };
  const slider = scrubber(t("review.chances"), chances.length - 1, point);
  const ticks = [1, 0.5, 0].map((share) => h("span", {}, percent(share)));
  const chart = h("div", { class: "chart" }, picture, ...marks, slider);
  const see = button("", () => navigate(pathTo("replay", { move: slider.value })), { icon: "play" });
  see.append(moment);
  point(0);
  return [
    h("div", { class: "plot" }, h("div", { class: "ticks", "aria-hidden": "true" }, ...ticks), chart),
    when,
    legend,
    h("p", { class: "muted" }, t("review.chart_about")),
    see,
  ];
}
