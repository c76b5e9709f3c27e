import { cardElement, cardName } from "../../board/cards.js";
import { foresee, landed, parts, pileIndex } from "../../board/moves.js";
import { h } from "../../lib/dom.js";
import { listOf, needText, t } from "../../lib/text.js";

needText("coach");

/** A line of moves as small cards, each run of them followed by where it goes. @param {import("../../lib/types.js").View} start @param {string[]} moves */
export function drawLine(start, moves) {
  /** @type {{to: string, cards: [number, number | undefined][]}[]} */
  const runs = [];
  let view = start;
  for (const move of moves) {
    const event = foresee(view, move);
    const { to } = parts(move);
    if (runs.at(-1)?.to !== to) runs.push({ to, cards: [] });
    if (event.card !== null) runs.at(-1)?.cards.push([event.card, event.value ?? undefined]);
    view = landed(view, event);
  }
  const drawn = runs.map(({ to, cards }) =>
    h(
      "span",
      { class: "run" },
      ...cards.map((card) => cardElement(...card)),
      h("span", { class: "unseen" }, listOf(cards.map((card) => cardName(...card)))),
      h("span", {}, to ? t(`coach.to_${to[0]}`, { pile: pileIndex(to) + 1 }) : t("table.end_turn")),
    ),
  );
  return h("span", { class: "line" }, ...drawn);
}
