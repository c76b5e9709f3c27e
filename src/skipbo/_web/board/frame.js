// What lies round the board, at a table and in the coach's screens.
import { usualStock } from "../state/rules.js";
import { homeButton } from "../ui/app.js";
import { h, render } from "../ui/render.js";
import { t } from "../ui/text.js";
import { avatar, cardName } from "./cards.js";
import { parts, pileIndex } from "./moves.js";

/**
 * @param {Board} board
 * @param {{kind?: string, title: string, tools?: Child, note?: Child, dock?: Child, before?(): void, prompt(): Child, left?: Child, right?: Child}} around
 * The prompt is asked for after `before`, which may change the board.
 */
export function frame(board, { kind = "", title, tools, note, dock, before, prompt, left, right }) {
  function drawn() {
    before?.();
    render(board.prompt, prompt());
    render(board.left, left);
    render(board.right, right);
  }
  const bar = h("header", { class: "bar" }, homeButton(), h("h1", {}, title), tools);
  return h("div", { class: `table ${kind}` }, bar, h("main", { drawn }, note, board), dock);
}

/** What is expected now, and the buttons beside it. @param {string} text @param {string} kind a class name @param {Child[]} buttons */
export const promptLine = (text, kind, ...buttons) => [
  h("p", { class: `expected ${kind}` }, text),
  h("div", { class: "prompt-buttons" }, buttons),
];

/** How far each player is through their stock. It repeats the board, so screen readers skip it. @param {View} view @param {import("./board.js").Player[]} players @param {number[]} scores */
export function race({ seats, rules }, players, scores) {
  const rows = seats.map(({ stock_count }, seat) =>
    h(
      "div",
      { class: `seat-${seat}`, vars: { left: Math.min(1, stock_count / usualStock(rules)) } },
      avatar(players[seat].name, seat, players[seat].face),
      h("span", { class: "track" }),
      h("b", {}, String(stock_count)),
      scores.length > 0 && h("small", { class: "muted" }, t("table.points", { count: scores[seat] })),
    ),
  );
  return h(
    "div",
    { class: "race", "aria-hidden": "true" },
    h("strong", { class: "muted" }, t("table.race")),
    rows,
  );
}

/** An event in whole sentences. @param {GameEvent} event @param {string} name */
export function describe({ move, card, value, turned_up, completed }, name) {
  if (card === null) return t("table.log_end", { name });
  const { from, to } = parts(move);
  const source = from[0] === "H" ? "H" : from.replace(/\d/, "");
  const values = { name, card: cardName(card, value), from: pileIndex(from) + 1, pile: pileIndex(to) + 1 };
  return [
    t(value === null ? "table.log_discard" : `table.log_${source}`, values),
    turned_up && t("table.log_turned_up", { card: cardName(turned_up) }),
    completed && t("table.log_completed"),
  ]
    .filter(Boolean)
    .join(" ");
}
