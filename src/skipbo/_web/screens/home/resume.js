/** @import { SavedGame } from "../../lib/types.js" */
import { api, attempt, serverInfo } from "../../lib/api.js";
import { confirmed } from "../../lib/dialog.js";
import { button, fill, h, icon, iconButton } from "../../lib/dom.js";
import { navigate } from "../../lib/router.js";
import { heldSeats, keepSeat, recall, remember } from "../../lib/storage.js";
import { language, listOf, t } from "../../lib/text.js";
import { isMatch } from "../../shared/ending.js";
import { describeGame } from "../../shared/rules-form.js";

/** A seat that came by link, which the server does not tie to this device. @param {string} code @returns {Promise<SavedGame[]>} */
async function linkedGame(code) {
  const [[id, token] = []] = Object.entries(heldSeats(code));
  /** @type {import("../../lib/types.js").State | null} */
  const state = await api(`tables/${code}`, { token }).catch(() => null);
  if (
    id &&
    token &&
    state &&
    state.seat !== null &&
    state.phase !== "over" &&
    !state.seats[state.seat]?.left
  ) {
    const { seat, seats, view } = state;
    const [names, bots] = [
      seats.map((other) => other?.name ?? null),
      seats.map((other) => other?.bot ?? null),
    ];
    const stocks = view?.seats.map((other) => other.stock_count) ?? [];
    return [
      { ...state, id, token, seat, names, bots, stocks, turn: view?.turn ?? null, updated: 0, chat_ids: [] },
    ];
  }
  if (state)
    remember(
      "linked",
      recall("linked", []).filter((other) => other !== code),
    );
  return [];
}

/** How far a game has come. @param {SavedGame} game */
function progress({ phase, seat, stocks, round, target, rounds }) {
  const others = stocks.filter((_, index) => index !== seat);
  return [
    isMatch({ target, rounds }) && round && t("home.round", { round }),
    phase === "playing" && t("home.stocks_left", { own: stocks[seat], others: others.join(", ") }),
  ];
}

/** @param {SavedGame} game @param {import("../../lib/types.js").Info} info @param {() => unknown} refresh */
function gameRow(game, info, refresh) {
  const { code, token, seat, phase, names, turn, updated } = game;
  const others = names.flatMap((name, index) => (name && index !== seat ? name : []));
  const title = others.length ? t("home.game_with", { names: listOf(others) }) : t("home.game_at", { code });
  const status = phase === "playing" ? (turn === seat ? "your_turn" : "waiting") : phase;
  const when =
    updated && new Date(updated * 1000).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const leave = attempt(async () => {
    if (!(await confirmed(title, t("home.leave_sure"), t("home.leave_now")))) return;
    for (const each of new Set([token, ...Object.values(heldSeats(code))])) {
      await api(`tables/${code}/leave`, { token: each, body: {} }).catch((error) => {
        if (error.code !== "bad_token") throw error;
      });
    }
    await refresh();
  });
  return h(
    "li",
    {},
    h(
      "button",
      { type: "button", onclick: () => navigate(`t/${code}`) },
      icon("play"),
      h("strong", {}, title),
      h(
        "span",
        {},
        [t(`home.status_${status}`, { name: names[turn ?? -1] ?? "" }), ...progress(game)]
          .filter(Boolean)
          .join(" · "),
      ),
      h(
        "span",
        { class: "muted" },
        [game.origin && t("home.practice"), describeGame(game, info), when].filter(Boolean).join(" · "),
      ),
    ),
    iconButton("close", t("home.leave", { game: title }), leave),
  );
}

/** List this device's unfinished games. @param {HTMLElement} section */
export async function showUnfinished(section) {
  try {
    await list(section, await serverInfo());
  } catch {
    const retry = button(t("app.retry"), () => showUnfinished(section));
    fill(section, h("h2", {}, t("home.list_failed")), retry).hidden = false;
  }
}

/** @param {HTMLElement} section @param {import("../../lib/types.js").Info} info */
async function list(section, info) {
  /** @type {SavedGame[]} */
  const games = (await api("games")).games;
  for (const game of games) keepSeat(game);
  games.unshift(...(await Promise.all(recall("linked", []).map(linkedGame))).flat());
  const rows = [...new Map(games.map((game) => [game.code, game])).values()].map((game) =>
    gameRow(game, info, () => showUnfinished(section)),
  );
  const older = rows.splice(2);
  const more = h(
    "details",
    {},
    h("summary", {}, t("home.more_games", { count: older.length })),
    h("ul", {}, ...older),
  );
  fill(section, h("h2", {}, t("home.unfinished")), h("ul", {}, ...rows), older.length > 0 && more);
  section.hidden = !rows.length;
}
