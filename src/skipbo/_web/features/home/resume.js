// The games to carry on, as they are now.
import { allow, api, keepFresh, OFFLINE, pause } from "../../api/calls.js";
import { refresh } from "../../api/household.js";
import { describeGame } from "../../panels/games.js";
import { calls, hasCompany, inOrder, statusOf, unreadIn } from "../../state/games.js";
import { isMatch } from "../../state/rules.js";
import { heldSeats, keepSeat, linked, recall, unlink } from "../../state/storage.js";
import { isSlow } from "../../state/table.js";
import { navigate } from "../../ui/app.js";
import { button, confirmed, icon, iconButton } from "../../ui/elements.js";
import { h } from "../../ui/render.js";
import { dateAndTime, dotted, duration, listOf, shownName, t } from "../../ui/text.js";

/** @typedef {Page<{games: ListedTable[], failed: boolean}>} Games */

/** A seat that came by link, which the server does not tie to this device. Its token would count as being at the table. @param {string} code @returns {Promise<ListedTable[]>} */
async function linkedGame(code) {
  const [[id, token] = []] = Object.entries(heldSeats(code));
  const state = await api("GET tables/{code}", { code }).catch(allow("no_such_table", "table_damaged"));
  if (!state) return [];
  const { seats, view, phase, deal, title, timer } = state;
  const seat = seats.findIndex((each) => each?.id === id);
  const unseen = phase === "over" && recall(`unseen.${code}`, Infinity) <= deal;
  if (!id || !token || seat < 0 || seats[seat]?.left || (phase === "over" && !unseen && !title)) {
    unlink(code);
    return [];
  }
  const { chat } = await api("GET tables/{code}/log", { code });
  const listed = {
    names: seats.map((other) => other?.name ?? null),
    bots: seats.map((other) => other?.bot ?? null),
    stocks: view?.seats.map((other) => other.stock_count) ?? [],
    turn: phase === "playing" ? (view?.turn ?? null) : null,
    time_left: isSlow(timer) ? state.time_left : null,
    chat_ids: chat.flatMap((line) => (line.seat === seat ? [] : line.id)),
  };
  return [{ ...state, ...listed, seat, id, token, unseen, updated: 0 }];
}

/** @param {Games} page @returns what lists them again */
export async function followGames(page) {
  async function list() {
    try {
      const { games, kept } = await api("GET games");
      for (const { code, id, token } of [...games, ...kept]) if (id && token) keepSeat({ code, id, token });
      const lent = (await Promise.all(linked().map(linkedGame))).flat();
      return { games: inOrder([...lent, ...games, ...kept]), failed: false };
    } catch {
      return { failed: !page.state.games.length };
    }
  }
  const reload = keepFresh(page, list, () => page.state.failed || page.state.games.some(hasCompany));
  // A list that comes late moves the buttons, so it gets a moment; but Play never depends on it.
  // The static site's people would wait for Python, which brings them up to date once it is ready.
  await Promise.race([(OFFLINE ? Promise.resolve() : refresh()).then(reload), pause(1500)]);
  return reload;
}

/** @param {ListedTable} game @param {() => unknown} reload */
function gameRow(game, reload) {
  const { code, token, seat, phase, names, turn, updated, time_left, stocks, round } = game;
  const others = names.flatMap((name, index) =>
    name && index !== seat && !game.given_away ? shownName(name) : [],
  );
  const title =
    game.title ??
    (others.length ? t("home.game_with", { names: listOf(others) }) : t("home.game_at", { code }));
  const isUnderWay = seat !== null && ["playing", "between"].includes(phase);
  async function leave() {
    const warning = !isUnderWay
      ? "home.leave_sure"
      : hasCompany(game)
        ? "home.leave_to_bot"
        : "home.leave_unfinished";
    if (!(await confirmed(title, t(warning), t("home.leave_now")))) return;
    if (token && seat !== null && (phase !== "over" || game.title))
      await api("POST tables/{code}/leave", { code, token }).catch(allow("bad_token"));
    await api("DELETE games/{code}", { code });
    unlink(code);
    await reload();
  }
  const unread = unreadIn(game);
  const status = dotted(
    t(`home.status_${statusOf(game)}`, { name: names[turn ?? -1] ?? "" }),
    seat !== null && time_left !== null && t("home.time_left", { time: duration(time_left) }),
  );
  const about = dotted(
    isUnderWay && isMatch(game) && t("home.round", { round }),
    isUnderWay &&
      phase === "playing" &&
      t("home.stocks_left", {
        own: stocks[seat],
        others: stocks.filter((_, index) => index !== seat).join(", "),
      }),
    // These tell games apart, which a title does better.
    !game.title &&
      dotted(game.origin && t("home.practice"), describeGame(game), updated && dateAndTime(updated)),
  );
  return h(
    "li",
    { key: code, class: calls(game) && "calls" },
    h(
      "button",
      { type: "button", onclick: () => navigate(`t/${code}`) },
      icon(game.unseen ? "flag" : phase === "over" || seat === null ? "people" : "play"),
      h(
        "strong",
        {},
        h("bdi", {}, title),
        unread > 0 && h("span", { class: "unread" }, t("home.unread", { count: unread })),
      ),
      h("span", { class: "status" }, status),
      h("span", { class: "muted" }, about),
    ),
    iconButton("close", t("home.leave", { game: title }), leave),
  );
}

/** @param {Games} page @param {() => unknown} reload */
export function gameList({ state: { games, failed } }, reload) {
  const inSight = games.filter((game, index) => index < 2 || game.title || calls(game) || unreadIn(game));
  const older = games.filter((game) => !inSight.includes(game));
  /** @param {ListedTable[]} some */
  const rows = (some) =>
    h(
      "ul",
      {},
      some.map((game) => gameRow(game, reload)),
    );
  return (
    (failed || games.length > 0) &&
    h(
      "section",
      { class: "unfinished" },
      h("h2", {}, t(failed ? "home.list_failed" : "home.unfinished")),
      failed ? button(t("app.retry"), reload) : rows(inSight),
      older.length > 0 &&
        h("details", {}, h("summary", {}, t("home.more_games", { count: older.length })), rows(older)),
    )
  );
}
