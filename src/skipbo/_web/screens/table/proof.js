import { h } from "../../lib/dom.js";
import { needText, t } from "../../lib/text.js";

needText("result");

/** What shows that the cards were fixed at the deal. @param {import("./table.js").Table} table */
export function proof({ state: { seed, seed_hash } }) {
  return h(
    "div",
    { class: "stack proof" },
    h("p", {}, t("result.proof_means")),
    h("p", {}, h("strong", {}, t("result.hash")), h("code", {}, seed_hash)),
    h("p", {}, h("strong", {}, t("result.seed")), seed ? h("code", {}, seed) : t("result.seed_later")),
    h("p", { class: "muted" }, t("result.proof_limits")),
  );
}
