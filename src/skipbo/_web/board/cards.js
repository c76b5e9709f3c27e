import { info } from "../api/calls.js";
import { icon } from "../ui/elements.js";
import { h } from "../ui/render.js";
import { t } from "../ui/text.js";
import { BACK, WILD } from "./moves.js";

const BANDS = ["sea", "hills", "peaks", "wild"];

/**
 * A card, as wide as the CSS variable --card. It is only a picture: name whatever holds it.
 * @param {number} card @param {number | null} [value] the number that a played wild stands for
 * @param {string} [key] so that another card in its place is another element, with none of its motion
 */
export function cardElement(card, value, key) {
  if (card === BACK) return h("span", { key, class: "card back" });
  return h("span", {
    key,
    class: `card ${BANDS[Math.floor((card - 1) / 4)]}`,
    "data-index": card === WILD ? "★" : card,
    "data-face": card === WILD ? value : card,
  });
}

/** @param {number} card @param {number | null} [value] */
export function cardName(card, value) {
  if (card === BACK) return t("app.card_hidden");
  if (card !== WILD) return String(card);
  return value ? t("app.card_wild_as", { value }) : t("app.card_wild");
}

/** A flag or a family is several code points. Firefox 121 cannot tell. @param {string} name */
const initial = (name) =>
  Intl.Segmenter ? [...new Intl.Segmenter().segment(name)][0]?.segment : [...name][0];

/** What people can pick. Any other word gives their initial. */
export const FACES = Array.from({ length: 8 }, (_, index) => `face${index + 1}`);

/** A player's round mark, in their seat's colour. @param {string} name @param {number} seat @param {string | null} [face] or a bot's level */
export function avatar(name, seat, face) {
  const drawn = face && [...FACES, ...info.bots].includes(face) && icon(face);
  return h(
    "span",
    { class: `avatar seat-${seat}`, "data-initial": !drawn && initial(name)?.toUpperCase() },
    drawn,
  );
}

/** @param {Seat} seat @param {number} index */
export const seatAvatar = ({ name, bot, face }, index) => avatar(name, index, bot ?? face);

export const logo = () =>
  h(
    "div",
    { class: "logo", "aria-hidden": "true" },
    [3, 7, 9, WILD].map((card) => cardElement(card)),
  );
