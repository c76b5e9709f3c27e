// The page /p/strategy?kind=feeds: a tip against each kind of mistake, that one first.
import { readingPage, section } from "../../panels/page.js";
import { query } from "../../panels/records.js";
import { Page } from "../../state/store.js";
import { navigate } from "../../ui/app.js";
import { button, muted } from "../../ui/elements.js";
import { h } from "../../ui/render.js";
import { percent, t } from "../../ui/text.js";

const PRESETS = ["open", "classic"];
/** The share of rounds that a bot wins with each habit, by preset: docs/measurements.md, to the nearest 5%, or half where that is within the interval. */
const WON = {
  misses_stock: [0.35, 0.35],
  misses_new_hand: [0.35, 0.3],
  spends_wild: [0.35, 0.35],
  buries: [0.4, 0.35],
  feeds: [0.5, 0.4],
  misses_block: [0.4, 0.35],
};

/** @param {[string, number[]]} habit */
function tip([kind, shares]) {
  const rows = shares.map((share, index) =>
    h(
      "li",
      {},
      h("span", {}, t(`app.preset_${PRESETS[index]}`)),
      h("span", { class: "meter", vars: { share } }),
      h("span", {}, share < 0.5 ? t("strategy.won", { share: percent(share) }) : t("strategy.even")),
    ),
  );
  return section(
    t(`strategy.${kind}`),
    h("p", {}, t(`strategy.${kind}_how`)),
    muted(t(`strategy.${kind}_habit`)),
    h("ul", { class: "meters" }, rows),
  );
}

/** @param {AbortSignal} signal */
export function open(signal) {
  const asked = query().get("kind"); // A missed win is a missed stock card, whose tip comes first anyway.
  const habits = Object.entries(WON).sort(([a], [b]) => +(b === asked) - +(a === asked));
  const back = () => button(t("history.title"), () => navigate("p/history"));
  new Page(signal, null).show(() =>
    readingPage(t("strategy.title"), back(), habits.map(tip), muted(t("strategy.about"))),
  );
}
