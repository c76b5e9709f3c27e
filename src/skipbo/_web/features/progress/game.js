// A game that is on offer: who plays, and by which rules.
import { info } from "../../api/calls.js";
import { avatar } from "../../board/cards.js";
import { gameName, settingWords } from "../../panels/games.js";
import { character } from "../../panels/progress.js";
import { showRules } from "../../panels/rules.js";
import { changedRules, goalOf } from "../../state/rules.js";
import { button } from "../../ui/elements.js";
import { h } from "../../ui/render.js";
import { dotted, t } from "../../ui/text.js";

/** @param {Pick<TourStage, "preset" | "rules" | "bots">} offer @param {Child} play its button */
export function gameOnOffer({ preset, rules, bots }, play) {
  const game = { preset, rules, rules_name: null, ...goalOf({}) };
  const [own, sizes] = [bots.indexOf(null), [rules.stock].flat()];
  const isPartner = (/** @type {number} */ seat) => rules.teams && Math.abs(seat - own) === bots.length / 2;
  const others = bots.map(
    (level, seat) =>
      level &&
      h(
        "li",
        {},
        avatar("", seat, level),
        h("strong", {}, dotted(character(level), isPartner(seat) && t("tour.your_partner"))),
        bots.indexOf(level) === seat && h("span", { class: "muted" }, t(`app.about_${level}`)),
      ),
  );
  const changed = changedRules(game, info);
  const [count, theirs] = [sizes[own] ?? sizes[0], sizes.filter((_, seat) => seat !== own)];
  const stocks = theirs.some((size) => size !== count)
    ? t("tour.stocks", { count, theirs: [...new Set(theirs)].join(", ") })
    : t("tour.stock", { count });
  return [
    h("ul", { class: "cast" }, others),
    h(
      "ul",
      {},
      h(
        "li",
        {},
        h("strong", {}, gameName(game)),
        " · ",
        t(changed.length ? `home.about_${preset}` : `tour.rules_${preset}`),
      ),
      changed.map((option) => h("li", {}, settingWords(rules, option))),
      h("li", {}, stocks),
    ),
    h(
      "div",
      { class: "actions" },
      play,
      button(t("app.rules"), () => showRules(game, true), { icon: "help" }),
    ),
  ];
}
