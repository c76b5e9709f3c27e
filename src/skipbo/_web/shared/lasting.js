// A table with a title: naming it, joining it, sitting out, and its standings.
/** @import { Standing, State } from "../lib/types.js" */
/** @import { Connection } from "./connection.js" */
import { api, attempt, ROOT, serverInfo } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { button, h, setVariables } from "../lib/dom.js";
import { needStyles } from "../lib/load.js";
import { navigate, route } from "../lib/router.js";
import { settings } from "../lib/settings.js";
import { keepSeat, playerKey } from "../lib/storage.js";
import { needText, t } from "../lib/text.js";
import { ask, askForm } from "./ask.js";
import { knownNames, playAs } from "./people.js";
import { isTemporary } from "./reach.js";
import { askWho } from "./who.js";

needStyles("shared/lasting.css");
needText("lobby", "reach");

/** @param {State} state */
export const titleLabel = ({ title }) => t(title ? "lobby.change_title" : "lobby.give_title");

/** @param {Connection} connection */
export async function askTitle(connection) {
  const forTonight = isTemporary((await serverInfo()).address ?? ROOT);
  const state = /** @type {State} */ (connection.state);
  /** @param {string | null} title */
  async function submit(title) {
    await connection.request("", { title }, { seat: connection.state?.host, method: "PATCH" });
    dialog.close();
  }
  const dialog = openDialog(
    titleLabel(state),
    "question",
    h("p", {}, t("lobby.about_title")),
    forTonight &&
      h(
        "p",
        { class: "notice" },
        t("reach.will_not_last"),
        " ",
        t("reach.lasting"),
        " ",
        h("code", {}, "docs/host/hosting.md"),
      ),
    askForm({ label: t("lobby.table_title"), action: t("lobby.save"), value: state.title ?? "", submit }),
    state.title &&
      button(
        t("lobby.remove_title"),
        attempt(() => submit(null)),
      ),
  );
}

/** @param {string} code @param {string} name */
export async function takeSeat(code, name) {
  if (!(await playAs(name))) return;
  keepSeat(await api(`tables/${code}/join`, { body: { name, player: playerKey() } }));
  history.replaceState(null, "");
  await route();
}

/** For a watcher between games, if the table has room or can make it. @param {Connection} connection */
export function joinButton({ code, state }) {
  /** @param {string} name */
  const submit = (name) => takeSeat(code, name);
  const action = t("lobby.take_seat");
  const join = () =>
    ask(state?.title ?? "", {
      label: t("lobby.your_name"),
      action,
      value: settings.name,
      known: knownNames(),
      submit,
    });
  const staying = state?.seats.filter((seat) => seat && !seat.left) ?? [];
  return state?.title && !state.origin && staying.length < 6 && button(action, join, { kind: "primary" });
}

/** Give up a seat until further notice. The table stays on the start screen. @param {Connection} connection */
export const sitOutButton = (connection) =>
  button(
    t("lobby.sit_out"),
    attempt(async () => {
      const seat = await askWho(connection, t("lobby.who_sits_out"));
      if (seat === undefined) return;
      const [id, last] = [connection.state?.seats[seat]?.id ?? "", connection.held.length === 1];
      await connection.leave(seat);
      if (!last) return;
      connection.forget([id]);
      await navigate("");
    }),
  );

/** A bar for each person: the games that they won, within those that they played. @param {string} caption @param {Standing[]} people */
function chart(caption, people) {
  const most = Math.max(...people.map(({ games }) => games));
  const rows = people.map(({ name, games, won, points }) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        h("bdi", {}, name),
        setVariables(h("span", { class: "wins" }), { played: games / most, won: won / games }),
      ),
      ...[won, games, points].map((figure) => h("td", {}, String(figure))),
    ),
  );
  const heads = [caption, t("lobby.won"), t("lobby.games"), t("lobby.points")];
  return h(
    "table",
    { class: "league", "aria-label": caption },
    h("thead", {}, h("tr", {}, ...heads.map((head) => h("th", { scope: "col" }, head)))),
    h(
      "tbody",
      {},
      ...rows,
      !rows.length && h("tr", {}, h("td", { colspan: 4, class: "muted" }, t("lobby.no_games"))),
    ),
  );
}

/** @param {Connection} connection */
export async function showStandings({ code }) {
  const now = new Date();
  const month = new Date(now.getFullYear(), now.getMonth()).getTime() / 1000;
  const [recent, all] = await Promise.all(
    [month, 0].map((since) => api(`tables/${code}/standings?since=${since}`)),
  );
  openDialog(
    t("lobby.standings"),
    "",
    chart(t("lobby.this_month"), recent.people),
    chart(t("lobby.all_time"), all.people),
    h("p", { class: "muted" }, t("lobby.about_standings")),
  );
}

/** @param {Connection} connection */
export const standingsButton = (connection) =>
  button(
    t("lobby.standings"),
    attempt(() => showStandings(connection)),
    { icon: "cup" },
  );
