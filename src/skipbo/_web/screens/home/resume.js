/** @import { KeptGame } from "../../lib/types.js" */
import { api, attempt, OFFLINE, serverInfo } from "../../lib/api.js";
import { confirmed } from "../../lib/dialog.js";
import { button, fill, h, icon, iconButton } from "../../lib/dom.js";
import { navigate } from "../../lib/router.js";
import { heldSeats, keepSeat, recall, unlink } from "../../lib/storage.js";
import { language, listOf, shownName, t } from "../../lib/text.js";
import { isMatch } from "../../shared/goal.js";
import { refresh } from "../../shared/household.js";
import { peopleSwitch } from "../../shared/people.js";
import { describeGame } from "../../shared/rules-form.js";
import { isSlow, roughly } from "../../shared/timer.js";

/** @typedef {Omit<KeptGame, "winners" | "unseen" | "given_away"> & {unseen?: boolean, given_away?: boolean}} Listed */

/** A seat that came by link, which the server does not tie to this device. @param {string} code @returns {Promise<Listed[]>} */
async function linkedGame(code) {
  const [[id, token] = []] = Object.entries(heldSeats(code));
  /** @type {import("../../lib/types.js").State | null} */
  const state = await api(`tables/${code}`, { token }).catch(() => null);
  if (!state) return [];
  const { seat, seats, view, phase, deal, title, timer } = state;
  const unseen = phase === "over" && recall(`unseen.${code}`, Infinity) <= deal;
  if (!id || seat === null || seats[seat]?.left || (phase === "over" && !unseen && !title)) {
    unlink(code);
    return [];
  }
  const listed = {
    names: seats.map((other) => other?.name ?? null),
    bots: seats.map((other) => other?.bot ?? null),
    stocks: view?.seats.map((other) => other.stock_count) ?? [],
    turn: phase === "playing" ? (view?.turn ?? null) : null,
    time_left: isSlow(timer) ? state.time_left : null,
  };
  /** @type {{chat: import("../../lib/types.js").ChatLine[]}} */
  const { chat } = await api(`tables/${code}/log`, { token }).catch(() => ({ chat: [] }));
  const chat_ids = chat.flatMap((line) => (line.seat === seat ? [] : line.id));
  return [{ ...state, ...listed, id, token: token ?? null, unseen, updated: 0, chat_ids }];
}

/** @param {Listed} game */
function statusOf({ phase, seat, turn, unseen, given_away }) {
  if (seat === null) return given_away ? "given_away" : "sitting_out";
  if (phase === "playing") return turn === seat ? "your_turn" : "waiting";
  return unseen ? "result" : phase;
}

/** Only a dealt table shows its chat. @param {Listed} game */
const unreadIn = ({ code, seat, phase, chat_ids }) =>
  seat === null || phase === "lobby" ? 0 : chat_ids.filter((id) => id > recall(`read.${code}`, 0)).length;

/** @param {Listed} game */
const hasCompany = ({ bots }) => bots.filter((bot) => !bot).length > 1;

/** Whether other people, or news, wait for this player. @param {Listed} game */
const calls = (game) =>
  game.unseen || game.given_away || (hasCompany(game) && ["your_turn", "between"].includes(statusOf(game)));

/** Your turn comes first, and of those the nearest deadline. @param {Listed} game */
function rank(game) {
  if (statusOf(game) !== "your_turn") return calls(game) || unreadIn(game) ? 3 : game.title ? 4 : 5;
  return game.time_left === null ? (hasCompany(game) ? 1 : 2) : -1 / (1 + game.time_left);
}

/** How far a game has come. @param {Listed} game */
function progress({ phase, seat, stocks, round, target, rounds }) {
  if (seat === null || phase === "over") return [];
  const others = stocks.filter((_, index) => index !== seat);
  return [
    isMatch({ target, rounds }) && round && t("home.round", { round }),
    phase === "playing" && t("home.stocks_left", { own: stocks[seat], others: others.join(", ") }),
  ];
}

/** @param {Listed} game @param {import("../../lib/types.js").Info} info @param {() => unknown} redraw */
function gameRow(game, info, redraw) {
  const { code, token, seat, phase, names, turn, updated, time_left } = game;
  const others = names.flatMap((name, index) =>
    name && index !== seat && !game.given_away ? shownName(name) : [],
  );
  const title =
    game.title ??
    (others.length ? t("home.game_with", { names: listOf(others) }) : t("home.game_at", { code }));
  const when =
    updated && new Date(updated * 1000).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const leave = attempt(async () => {
    if (!(await confirmed(title, t("home.leave_sure"), t("home.leave_now")))) return;
    const holdsNobodyUp = seat === null || (phase === "over" && !game.title);
    if (token && !holdsNobodyUp)
      await api(`tables/${code}/leave`, { token, body: {} }).catch((error) => {
        if (error.code !== "bad_token") throw error;
      });
    await api(`games/${code}`, { method: "DELETE" });
    unlink(code);
    await redraw();
  });
  const unread = unreadIn(game);
  const status = [
    t(`home.status_${statusOf(game)}`, { name: names[turn ?? -1] ?? "" }),
    seat !== null && time_left !== null && t("home.time_left", { time: roughly(time_left) }),
  ];
  // These tell games apart, which a title does better.
  const about = game.title ? [] : [game.origin && t("home.practice"), describeGame(game, info), when];
  return h(
    "li",
    { class: calls(game) && "calls" },
    h(
      "button",
      { type: "button", onclick: () => navigate(`t/${code}`) },
      icon(game.unseen ? "cup" : phase === "over" || seat === null ? "people" : "play"),
      h(
        "strong",
        {},
        h("bdi", {}, title),
        unread > 0 && h("span", { class: "unread" }, t("home.unread", { count: unread })),
      ),
      h("span", { class: "status" }, status.filter(Boolean).join(" · ")),
      h("span", { class: "muted" }, [...progress(game), ...about].filter(Boolean).join(" · ")),
    ),
    iconButton("close", t("home.leave", { game: title }), leave),
  );
}

/** Who is playing, and their games and tables. @param {HTMLElement} section @param {HTMLElement} [who] */
export async function showUnfinished(section, who) {
  if (!OFFLINE) await refresh(); // There it would wait for Python, which does this once it is ready.
  if (who) fill(who, peopleSwitch()).hidden = !who.firstChild;
  try {
    await list(section, await serverInfo());
  } catch {
    const retry = button(t("app.retry"), () => showUnfinished(section));
    fill(section, h("h2", {}, t("home.list_failed")), retry).hidden = false;
  }
}

/** @param {HTMLElement} section @param {import("../../lib/types.js").Info} info */
async function list(section, info) {
  const answer = await api("games");
  /** @type {Listed[]} */
  const listed = [...answer.games, ...answer.kept];
  for (const { code, id, token } of listed) if (id && token) keepSeat({ code, id, token });
  listed.unshift(...(await Promise.all(recall("linked", []).map(linkedGame))).flat());
  const games = [...new Map(listed.map((game) => [game.code, game])).values()].sort(
    (a, b) => rank(a) - rank(b),
  );
  /** @type {HTMLElement[][]} */
  const [rows, older] = [[], []];
  for (const [index, game] of games.entries()) {
    const inSight = index < 2 || game.title || calls(game) || unreadIn(game);
    (inSight ? rows : older).push(gameRow(game, info, () => showUnfinished(section)));
  }
  const more = h(
    "details",
    {},
    h("summary", {}, t("home.more_games", { count: older.length })),
    h("ul", {}, ...older),
  );
  fill(section, h("h2", {}, t("home.unfinished")), h("ul", {}, ...rows), older.length > 0 && more);
  section.hidden = !rows.length;
}
