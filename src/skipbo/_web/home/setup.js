/** @import { Info, Rules } from "../lib/types.js" */
import { avatar } from "../board/cards.js";
import { button, h, iconButton } from "../lib/dom.js";
import { choice, redraw } from "../lib/form.js";
import { recall, remember } from "../lib/storage.js";
import { t } from "../lib/text.js";
import {
  houseRules,
  levels,
  presetField,
  resized,
  stockField,
  targetField,
  teamsField,
} from "./rules-form.js";

/** @typedef {{rules: Rules, bots: string[], starter: number | null, target: number | null}} Setup */

/** The last-used settings. @param {Info} info @returns {Setup} */
export const lastSetup = (info) =>
  recall("setup", { rules: info.presets.open[2], bots: ["casual"], starter: null, target: null });

/** The form for a game against the computer. @param {Info} info @param {() => void} changed */
export function setupForm(info, changed) {
  const form = h("section", { class: "sheet setup", "aria-label": t("home.setup") });

  /** @param {Partial<Setup>} change */
  function update(change) {
    remember("setup", { ...lastSetup(info), ...change });
    draw();
    changed();
  }

  function draw() {
    const { rules, bots, starter, target } = lastSetup(info);
    /** @param {Rules} next */
    const setRules = (next) => update({ rules: next });
    /** @param {string[]} next */
    const setBots = (next) =>
      update({
        bots: next,
        rules: resized(rules, next.length + 1, info),
        starter: (starter ?? 0) > next.length ? null : starter,
      });
    const names = bots.map((_, index) =>
      rules.teams && index + 1 === rules.players / 2
        ? t("home.partner")
        : t("home.opponent", { number: index + 1 }),
    );
    const opponents = bots.map((level, index) =>
      h(
        "div",
        { class: "opponent" },
        avatar(String(index + 1), index + 1),
        choice(`bot${index}`, names[index], level, levels(info), (next) => setBots(bots.with(index, next))),
        bots.length > 1 &&
          iconButton("close", t("home.remove", { name: names[index] }), () =>
            setBots(bots.toSpliced(index, 1)),
          ),
      ),
    );
    const add = button(t("home.add_opponent"), () => setBots([...bots, bots[bots.length - 1]]), {
      icon: "plus",
    });
    add.name = "add";
    /** @type {[number | null, string][]} */
    const starters = [t("app.you"), ...names].map((name, seat) => [seat, name]);
    redraw(
      form,
      h("h2", {}, t("home.setup")),
      presetField(rules, info, setRules),
      ...opponents,
      bots.length < 5 && add,
      teamsField(rules, setRules),
      stockField(rules, setRules),
      choice("starter", t("home.starter"), starter, [[null, t("home.random")], ...starters], (seat) =>
        update({ starter: seat }),
      ),
      targetField(target, (points) => update({ target: points })),
      houseRules(rules, info, setRules),
    );
  }

  draw();
  return form;
}
