/** @import { Table } from "./table.js" */

import { avatar } from "../../board/cards.js";
import { showSettings } from "../../dialogs/settings.js";
import { attempt, OFFLINE } from "../../lib/api.js";
import { confirmed, openDialog } from "../../lib/dialog.js";
import { button, h, refill } from "../../lib/dom.js";
import { toggle } from "../../lib/form.js";
import { needStyles } from "../../lib/load.js";
import { changeSettings, settings } from "../../lib/settings.js";
import { needText, t } from "../../lib/text.js";
import { isMatch } from "../../shared/goal.js";
import { askTitle, showStandings, titleLabel } from "../../shared/lasting.js";
import { notificationSwitch, nudge } from "../../shared/notifications.js";
import { personIn, showDeviceLink } from "../../shared/people.js";
import { invitation, showSeatLink } from "../../shared/share.js";
import { timerField } from "../../shared/table-fields.js";
import { askWho, changeName, leaveTable } from "../../shared/who.js";
import { setStandIn } from "./multiplayer.js";
import { menuOffers, tutorSwitch } from "./offers.js";
import { proof } from "./proof.js";
import { scoreSheet, sidesLeft } from "./result.js";

needStyles("screens/table/extras.css");
needText("multiplayer");

/** Who is here, and what the host can do for those who are not. @param {Table} table */
function showPlayers(table) {
  const { connection } = table;
  const list = h("div", { class: "stack" });

  /** @param {import("../../lib/types.js").Seat} player @param {number} seat */
  function row({ id, name, bot, present, stand_in, resigned, guarded }, seat) {
    const own = id in connection.tokens;
    const standIn = attempt(() => setStandIn(table, seat, !stand_in));
    const giveBack = attempt(async () => {
      if (
        !(await confirmed(
          t("multiplayer.seat_of", { name }),
          t("multiplayer.give_back_sure", { name }),
          t("multiplayer.give_back"),
        ))
      )
        return;
      const { code, token } = await connection.request(
        `/seats/${seat}/token`,
        {},
        { seat: table.state.host },
      );
      await showSeatLink(code, token, t("multiplayer.seat_of", { name }));
    });
    const status = bot
      ? t(`app.level_${bot}`)
      : t(
          resigned
            ? "table.resigned"
            : stand_in
              ? "table.stand_in"
              : present
                ? "multiplayer.here"
                : "table.away",
        );
    return h(
      "li",
      {},
      avatar(name, seat),
      h("bdi", {}, name),
      h(
        "span",
        { class: "muted" },
        seat === table.state.host ? t("multiplayer.host_status", { status }) : status,
      ),
      !bot &&
        !resigned &&
        (own || (connection.isHost && (stand_in || !present || seat === table.state.view.turn))) &&
        h(
          "div",
          { class: "actions" },
          button(t(stand_in ? "multiplayer.stop_bot" : "multiplayer.let_bot_play"), standIn),
          own && button(t("people.change_name"), () => changeName(connection, id)),
          !present && !guarded && seat !== table.state.opener && button(t("multiplayer.give_back"), giveBack),
        ),
    );
  }

  const draw = () => {
    const { seats, host, timer, watchers } = table.state;
    refill(list, [seats, host, timer, watchers, table.state.view.turn], () => [
      h("ul", { class: "standings players" }, ...seats.map(row)),
      watchers > 0 && h("p", { class: "muted" }, t("multiplayer.watchers", { count: watchers })),
      connection.isHost &&
        timerField(timer, (seconds) =>
          attempt(() => connection.request("", { timer: seconds }, { seat: host, method: "PATCH" }))(),
        ),
    ]);
  };
  draw();
  table.addEventListener("shown", draw);
  openDialog(t("multiplayer.players"), "", list).addEventListener("close", () =>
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
  const moveSeat = async () => {
    const who = await askWho(connection, t("multiplayer.who_moves"));
    if (who === undefined) return;
    const { id, name } = state.seats[who];
    const person = await personIn(connection, id);
    const title = solo ? t("multiplayer.other_device") : t("multiplayer.other_device_of", { name });
    await (person ? showDeviceLink(title, person, code) : showSeatLink(code, connection.tokens[id], title));
  };
  const stop = async () => {
    if (await confirmed(t("result.stop"), t("result.stop_sure"), t("result.stop")))
      await connection.request("/stop", { deal: state.deal }, { seat: table.state.host });
  };
  const resign = async () => {
    const who = await askWho(connection, t("result.who_resigns"));
    const warning = t(sidesLeft(table.state) > 2 ? "result.resign_sure_bot" : "result.resign_sure");
    if (
      who !== undefined &&
      (await confirmed(
        connection.held.length > 1
          ? t("people.for", { name: table.name(who), title: t("result.resign") })
          : t("result.resign"),
        warning,
        t("result.resign"),
      ))
    )
      await connection.request("/resign", { deal: state.deal }, { seat: who });
  };
  const canResign = state.phase !== "over" && connection.held.some((held) => !state.seats[held].resigned);
  const reminder = nudge(connection);
  const menu = openDialog(
    t("table.menu"),
    "menu",
    reminder && item(reminder.label, "bell", reminder.send),
    ...menuOffers(table),
    isMatch(state) &&
      item(t("result.sheet"), "cup", () => openDialog(t("result.sheet"), "", scoreSheet(table))),
    state.title && item(t("lobby.standings"), "cup", () => showStandings(connection)),
    !solo && item(t("multiplayer.players"), "people", () => showPlayers(table)),
    !OFFLINE &&
      item(t("multiplayer.invite"), "link", async () =>
        openDialog(t("multiplayer.invite"), "", await invitation(code)),
      ),
    !OFFLINE && seat !== null && item(t("multiplayer.other_device"), "device", moveSeat),
    item(t("result.fair_deal"), "eye", () => openDialog(t("result.fair_deal"), "", proof(table))),
    item(t("app.settings"), "settings", showSettings),
    connection.isHost && !solo && item(titleLabel(state), "pen", () => askTitle(connection)),
    connection.isHost && !state.result && item(t("result.stop"), "pause", stop),
    canResign && item(t("result.resign"), "flag", resign),
    seat !== null && !solo && item(t("multiplayer.leave"), "close", () => leaveTable(connection)),
    tutorSwitch(table),
    seat !== null && !solo && notificationSwitch(),
    toggle("sound", t("settings.sound"), settings.sound, (sound) => changeSettings({ sound })),
  );
}
