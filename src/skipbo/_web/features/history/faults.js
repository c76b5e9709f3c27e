// The kinds of mistake that this player makes most often, with ways to make fewer.
import { section } from "../../panels/page.js";
import { navigate } from "../../ui/app.js";
import { actions, button, muted } from "../../ui/elements.js";
import { h } from "../../ui/render.js";
import { percent, t } from "../../ui/text.js";

/** @typedef {import("../../api/schema.js").Mistakes} Faults */

const KINDS_SHOWN = 3;

/** @param {Faults["kinds"][number]} habit @param {Faults["due"]} due */
function row({ kind, count, cost, falling }, due) {
  const name = t(`practise.kind_${kind}`);
  /** @param {string} page @param {string} label */
  const link = (page, label) =>
    button(label, () => navigate(`p/${page}?kind=${kind}`), { "aria-label": `${label}: ${name}` });
  return h(
    "li",
    { key: kind },
    h(
      "div",
      {},
      h("strong", {}, name),
      muted(t("practise.times", { count, cost: percent(cost) })),
      falling && h("b", { class: "falling" }, t("practise.falling")),
    ),
    actions(
      link("strategy", t("practise.tip")),
      due.some((each) => each.kind === kind) && link("practise", t("practise.one")),
    ),
  );
}

/** @param {Faults} faults */
export function faultSection({ rounds, kinds, due }) {
  const shown = kinds.slice(0, KINDS_SHOWN);
  return (
    shown.length > 0 &&
    section(
      t("practise.commonest"),
      muted(
        t("practise.about", { count: rounds }),
        !shown.some((each) => each.falling) && ` ${t("practise.steady")}`,
      ),
      h(
        "ul",
        { class: "habits" },
        shown.map((habit) => row(habit, due)),
      ),
      due.length
        ? button(t("practise.all"), () => navigate("p/practise"), { kind: "primary", icon: "bulb" })
        : h("p", {}, t("practise.all_done")),
    )
  );
}
