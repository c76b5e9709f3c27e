// The coach's reasons and figures, in the player's language.
/** @import { Reason } from "../../lib/types.js" */
import { pileIndex, WILD } from "../../board/moves.js";
import { language, listOf, needText, soloName, t } from "../../lib/text.js";

needText("coach");

/** A share, rounded to whole percent. @param {number} share */
export const whole = (share) => Math.round(100 * share) / 100;

/** "62%" @param {number} share */
export const percent = (share, decimals = 0) =>
  share.toLocaleString(language, { style: "percent", maximumFractionDigits: decimals });

/** "+12%" @param {number} share */
export const signed = (share, decimals = 0) =>
  share
    .toLocaleString(language, {
      style: "percent",
      maximumFractionDigits: decimals,
      signDisplay: "exceptZero",
    })
    .replace("-", "−");

/** @param {number} card */
const named = (card) => (card === WILD ? t("coach.wild") : String(card));

/** "the 5 and 6 from your hand and the 7 from discard pile 2" @param {{card: number, source: string}[]} cards */
function way(cards) {
  /** @type {{source: string, faces: string[]}[]} */
  const runs = [];
  for (const { card, source } of cards) {
    if (runs.at(-1)?.source !== source) runs.push({ source, faces: [] });
    runs.at(-1)?.faces.push(t("coach.the_card", { card: named(card) }));
  }
  return listOf(
    runs.map(({ source, faces }) =>
      t(`coach.from_${source.replace(/\d/, "")}`, { cards: listOf(faces), pile: pileIndex(source) + 1 }),
    ),
  );
}

/** @param {Reason} reason @param {string[]} names */
function sentence({ kind, params }, names) {
  const { card, under, stock, seat, partner, cards, source, ...numbers } = params;
  const name = names[seat ?? -1];
  const whose = partner ? "_partner" : "";
  const text = t(`coach.reason_${kind}${["play_stock", "reach_stock"].includes(kind) ? whose : ""}`, {
    ...numbers,
    ...(cards && { cards: way(cards), count: cards.length }),
    ...(source && { where: t(`coach.spare_${source[0]}`, { pile: pileIndex(source) + 1 }) }),
    held: t(`coach.on_stock${whose}`, { card: named(card ?? 0) }),
    card: named(card ?? 0),
    under: named(under ?? 0),
    stock: named(stock ?? 0),
    // A solo player without a name is called "You", which fits no sentence about an opponent.
    name: soloName(name) === t("app.you") ? t("coach.opponent") : name,
  });
  return text[0].toLocaleUpperCase(language) + text.slice(1);
}

/** @param {Reason[]} reasons @param {string[]} names */
export const sentences = (reasons, names) => reasons.map((reason) => sentence(reason, names)).join(" ");

/** @param {number[]} winners @param {string[]} names */
export function wonBy(winners, names) {
  const all = winners.map((seat) => names[seat]);
  const others = all.filter((name) => name !== t("app.you"));
  if (others.length === all.length) return t("coach.won_by", { names: listOf(all), count: all.length });
  return others.length ? t("coach.you_won_with", { names: listOf(others) }) : t("coach.you_won");
}
