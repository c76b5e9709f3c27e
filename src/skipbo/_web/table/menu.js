/** @import { Table } from "./table.js" */

import { avatar } from "../board/cards.js";
import { menuOffers, tutorSwitch } from "../coach/offers.js";
import { attempt } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { button, h, refill } from "../lib/dom.js";
import { toggle } from "../lib/form.js";
import { needStyles } from "../lib/load.js";
import { navigate } from "../lib/router.js";
import { changeSettings, settings } from "../lib/settings.js";
import { needText, t } from "../lib/text.js";
import { invitation, showSeatLink } from "../lobby/share.js";
import { timerField } from "../lobby/table-fields.js";
import { showSettings } from "../pages/settings.js";
import { proof } from "./proof.js";
import { scoreSheet } from "./result.js";

needStyles("table/extras.css");
needText("company");

/** Who is here, and what the host can do for those who are not. @param {Table} table */
function showPlayers(table) {
  const { connection } = table;
  const list = h("div", { class: "stack" });

  /** @param {import("../lib/types.js").Seat} player @param {number} seat */
  function row({ name, bot, present, stand_in }, seat) {
    const own = connection.held.includes(seat);
    const asking = { seat: own ? seat : table.state.host };
    const standIn = attempt(() => connection.request(`/seats/${seat}/stand-in`, { on: !stand_in }, asking));
    const giveBack = attempt(async () => {
      const { code, token } = await connection.request(`/seats/${seat}/token`, {}, asking);
      await showSeatLink(code, token, t("company.seat_of", { name }));
    });
    const status = bot
      ? t(`app.level_${bot}`)
      : t(stand_in ? "table.stand_in" : present ? "company.here" : "table.away");
    return h(
      "li",
      {},
      avatar(name, seat),
      h("bdi", {}, name),
      h(
        "span",
        { class: "muted" },
        seat === table.state.host ? t("company.host_status", { status }) : status,
      ),
      !bot &&
        (own || connection.isHost) &&
        h(
          "div",
          { class: "actions" },
          button(t(stand_in ? "company.stop_bot" : "company.let_bot_play"), standIn),
          !present && button(t("company.give_back"), giveBack),
        ),
    );
  }

  const draw = () => {
    const { seats, host, timer, watchers } = table.state;
    refill(list, [seats, host, timer, watchers], () => [
      h("ul", { class: "standings players" }, ...seats.map(row)),
      watchers > 0 && h("p", { class: "muted" }, t("company.watchers", { count: watchers })),
      connection.isHost &&
        timerField(timer, (seconds) =>
          attempt(() => connection.request("", { timer: seconds }, { seat: host, method: "PATCH" }))(),
        ),
    ]);
  };
  draw();
  table.addEventListener("shown", draw);
  openDialog(t("company.players"), "", list).addEventListener("close", () =>
    table.removeEventListener("shown", draw),
  );
}

/** @param {Table} table */
export function showMenu(table) {
  const { connection, state } = table;
  const { code, solo, seat } = state;
  /** @param {string} label @param {string} icon @param {() => unknown} action */
  const item = (label, icon, action) =>
    button(
      label,
      attempt(() => {
        menu.close();
        return action();
      }),
      { icon },
    );
  const leave = async () => {
    if (!confirm(t("company.leave_sure"))) return;
    await connection.leave();
    navigate("");
  };
  const menu = openDialog(
    t("table.menu"),
    "menu",
    ...menuOffers(table),
    state.target !== null &&
      item(t("result.sheet"), "cup", () => openDialog(t("result.sheet"), "", scoreSheet(table))),
    !solo && item(t("company.players"), "people", () => showPlayers(table)),
    item(t("company.invite"), "link", async () =>
      openDialog(t("company.invite"), "", await invitation(code)),
    ),
    seat !== null &&
      item(t("company.other_device"), "device", () =>
        showSeatLink(code, connection.tokens[state.seats[seat].id], t("company.other_device")),
      ),
    item(t("result.fair_deal"), "eye", () => openDialog(t("result.fair_deal"), "", proof(table))),
    item(t("app.settings"), "settings", showSettings),
    seat !== null && !solo && item(t("company.leave"), "close", leave),
    tutorSwitch(table),
    toggle("sound", t("settings.sound"), settings.sound, (sound) => changeSettings({ sound })),
  );
}
