/** @import { Info, Rules } from "../../lib/types.js" */
import { avatar } from "../../board/cards.js";
import { button, h, iconButton } from "../../lib/dom.js";
import { choice, redraw } from "../../lib/form.js";
import { recall, remember } from "../../lib/storage.js";
import { t } from "../../lib/text.js";
import { goalOf } from "../../shared/goal.js";
import { levels, ruleFields, rulesOf } from "../../shared/rules-form.js";

/** @typedef {import("../../shared/rules-form.js").Choice & import("../../shared/goal.js").Goal & {rules: Rules, bots: string[], starter: number | null}} Setup */

/** The last-used settings. @param {Info} info @returns {Setup} */
export function lastSetup(info) {
  /** @type {Omit<Setup, "rules">} */
  const setup = {
    preset: "open",
    changes: {},
    bots: ["casual"],
    starter: null,
    ...goalOf({}),
    ...recall("setup", {}),
  };
  return { ...setup, rules: rulesOf(setup, setup.bots.length + 1, info) };
}

/** The form for a game against the computer. @param {Info} info @param {() => void} changed */
export function setupForm(info, changed) {
  const form = h("section", { class: "sheet setup", "aria-label": t("home.setup") });

  /** @param {(setup: Setup) => unknown} change */
  function edit(change) {
    const setup = lastSetup(info);
    change(setup);
    remember("setup", setup);
    draw();
    changed();
  }

  /** @param {number} seat */
  const removeBot = (seat) =>
    edit((setup) => {
      setup.bots.splice(seat - 1, 1);
      if (setup.starter && setup.starter >= seat)
        setup.starter = setup.starter === seat ? null : setup.starter - 1;
    });

  function draw() {
    const setup = lastSetup(info);
    const { rules, bots, starter } = setup;
    const fields = ruleFields(setup, info, edit, draw);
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
        choice(`bot${index}`, names[index], level, levels(info), (next) =>
          edit(({ bots }) => bots.splice(index, 1, next)),
        ),
        bots.length > 1 &&
          iconButton("close", t("home.remove", { name: names[index] }), () => removeBot(index + 1)),
      ),
    );
    const add = button(t("home.add_opponent"), () => edit(({ bots }) => bots.push(bots[bots.length - 1])), {
      icon: "plus",
    });
    add.name = "add";
    /** @type {[number | null, string][]} */
    const starters = [t("app.you"), ...names].map((name, seat) => [seat, name]);
    redraw(
      form,
      h("h2", {}, t("home.setup")),
      fields.presets,
      ...opponents,
      bots.length < 5 && add,
      fields.teams,
      fields.stock,
      choice("starter", t("home.starter"), starter, [[null, t("home.random")], ...starters], (seat) =>
        edit((setup) => Object.assign(setup, { starter: seat })),
      ),
      ...fields.goal,
      ...fields.houseRules,
    );
  }

  draw();
  return form;
}
