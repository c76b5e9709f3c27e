// A table with a title: naming it, joining it, sitting out, and its standings.
import { api, info, playerKey, ROOT } from "../../../api/calls.js";
import { nameQuestion } from "../../../panels/people.js";
import { howToLast, isTemporary } from "../../../panels/share.js";
import { keepSeat } from "../../../state/storage.js";
import { route } from "../../../ui/app.js";
import { ask, button, muted, openDialog } from "../../../ui/elements.js";
import { h } from "../../../ui/render.js";
import { t } from "../../../ui/text.js";
import { leave } from "./players.js";

/** @param {State} state */
export const titleLabel = ({ title }) => t(title ? "lasting.change_title" : "lasting.give_title");

/** @param {Session} session */
export function askTitle(session) {
  const { shown } = session.state;
  /** @param {string | null} title */
  const submit = (title) =>
    session.call("PATCH tables/{code}", { body: { title }, by: session.state.shown.host });
  const question = {
    label: t("lasting.table_title"),
    action: t("app.save"),
    value: shown.title ?? "",
    submit,
  };
  ask(titleLabel(shown), question, (form, close) => [
    h("p", {}, t("lasting.about_title")),
    isTemporary(info.address ?? ROOT) &&
      h("p", { class: "notice" }, t("lasting.will_not_last"), " ", howToLast()),
    form,
    shown.title && button(t("lasting.remove_title"), () => submit(null).then(close)),
  ]);
}

/** @param {string} code */
export const seatQuestion = (code) =>
  nameQuestion(t("lobby.take_seat"), async (name) => {
    keepSeat(await api("POST tables/{code}/join", { code, body: { name, player: playerKey() } }));
    history.replaceState(null, "");
    await route();
  });

/** For a watcher, if the table has room or can make it. @param {State} state */
export function joinButton({ code, title, origin, seats }) {
  const hasRoom =
    seats.includes(null) || (title && !origin && seats.filter((seat) => !seat?.left).length < 6);
  const label = t("lobby.take_seat");
  return hasRoom && button(label, () => ask(title ?? label, seatQuestion(code)), { kind: "primary" });
}

/** Give up a seat until further notice. The table stays on the start screen. @param {Session} session */
export const sitOutButton = (session) =>
  button(t("lasting.sit_out"), async () => {
    const seat = await session.who(t("lasting.who_sits_out"));
    if (seat !== undefined) await leave(session, seat);
  });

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
        h("span", { class: "wins", vars: { played: games / most, won: won / games } }),
      ),
      [won, games, points].map((figure) => h("td", {}, String(figure))),
    ),
  );
  const heads = [caption, t("lasting.won"), t("lasting.games"), t("lasting.points")];
  return h(
    "table",
    { class: "league", "aria-label": caption },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        heads.map((head) => h("th", { scope: "col" }, head)),
      ),
    ),
    h(
      "tbody",
      {},
      rows.length ? rows : h("tr", {}, h("td", { colspan: 4, class: "muted" }, t("lasting.no_games"))),
    ),
  );
}

/** @param {string} code */
export async function showStandings(code) {
  const now = new Date();
  const month = new Date(now.getFullYear(), now.getMonth()).getTime() / 1000;
  const [recent, all] = await Promise.all(
    [month, 0].map((since) => api("GET tables/{code}/standings", { code, query: { since: String(since) } })),
  );
  openDialog(t("lasting.standings"), "", () => [
    chart(t("lasting.this_month"), recent.people),
    chart(t("lasting.all_time"), all.people),
    muted(t("lasting.about_standings")),
  ]);
}

/** @param {string} code */
export const standingsButton = (code) =>
  button(t("lasting.standings"), () => showStandings(code), { icon: "cup" });
