/** @import { GameEvent } from "../lib/types.js" */
import { cardName } from "../board/cards.js";
import { parts, pileIndex } from "../board/moves.js";
import { t } from "../lib/text.js";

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
