// A person's rating, and the opponent that it suggests.
import { avatar } from "../../board/cards.js";
import { openTable } from "../../panels/games.js";
import { section } from "../../panels/page.js";
import { character } from "../../panels/progress.js";
import { button, muted } from "../../ui/elements.js";
import { h } from "../../ui/render.js";
import { t } from "../../ui/text.js";

/** @param {PastGames} history */
export function ratingSection({ rating, games }) {
  if (!rating) return section(t("rating.title"), muted(t("rating.none")));
  const { level, value, margin } = rating;
  const name = character(level);
  const play = () => openTable({ rules: { preset: games[0]?.preset ?? "open" }, bots: { 1: level } });
  return section(
    t("rating.title"),
    h("p", { class: "rating" }, h("b", {}, String(value)), ` ± ${margin}`),
    h("p", { class: "person" }, avatar("", 1, level), t("rating.match", { name })),
    button(t("rating.play", { name }), play, { icon: "play" }),
    muted(t("rating.about")),
  );
}
