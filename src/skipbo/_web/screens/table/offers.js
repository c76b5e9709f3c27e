// What the coach adds to a table's menu, and to the end of a round.
/** @import { Table } from "./table.js" */
import { attempt } from "../../lib/api.js";
import { closeDialogs } from "../../lib/dialog.js";
import { button, h } from "../../lib/dom.js";
import { toggle } from "../../lib/form.js";
import { navigate } from "../../lib/router.js";
import { changeSettings, settings } from "../../lib/settings.js";
import { listOf, needText, t } from "../../lib/text.js";
import { recordLink } from "../../shared/coach/download.js";

needText("coach");

/** @param {Table} table @param {"review" | "replay"} page @param {number} deal */
const lookBack = ({ state }, page, deal) =>
  navigate(`p/${page}?table=${state.code}&deal=${deal}&seat=${state.seat ?? 0}`);

/** @param {Table} table */
export function menuOffers(table) {
  const { can_take_back, deal, result } = table.state;
  const takeBack = attempt(() => {
    closeDialogs();
    return table.connection.request("/undo", { version: table.connection.state?.version, turn: true });
  });
  const last = result ? deal : deal - 1;
  return [
    can_take_back && button(t("coach.take_back_turn"), takeBack, { icon: "undo" }),
    last > 0 && button(t("coach.review_last"), () => lookBack(table, "review", last), { icon: "chart" }),
  ];
}

/** @param {Table} table */
export const tutorSwitch = (table) =>
  table.state.solo &&
  table.state.seat !== null &&
  toggle("tutor", t("coach.tutor_setting"), settings.tutor, (tutor) => {
    changeSettings({ tutor });
    table.redraw();
  });

/** @param {Table} table */
export function resultOffers(table) {
  const { code, deal, helped } = table.state;
  const names = listOf(helped.map((seat) => table.name(seat)));
  return [
    h(
      "div",
      { class: "actions" },
      button(t("coach.review"), () => lookBack(table, "review", deal), { icon: "chart" }),
      button(t("coach.replay"), () => lookBack(table, "replay", deal), { icon: "play" }),
      recordLink(code, deal, "button"),
    ),
    helped.length > 0 && h("p", { class: "muted" }, t("coach.helped", { names })),
  ];
}
