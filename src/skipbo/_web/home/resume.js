/** @import { SavedGame } from "../lib/types.js" */
import { api, attempt } from "../lib/api.js";
import { fill, h, icon, iconButton } from "../lib/dom.js";
import { navigate } from "../lib/router.js";
import { heldSeats, keepSeat, playerKey, recall, remember } from "../lib/storage.js";
import { language, listOf, t } from "../lib/text.js";

/** A seat that came by link, which the server does not tie to this device. @param {string} code @returns {Promise<SavedGame[]>} */
async function linkedGame(code) {
  const [[id, token] = []] = Object.entries(heldSeats(code));
  /** @type {import("../lib/types.js").State | null} */
  const state = await api(`tables/${code}`, { token }).catch(() => null);
  const { seat = null, seats = [], phase = "over" } = state ?? {};
  if (id && token && seat !== null && phase !== "over" && !seats[seat]?.left) {
    return [
      {
        code,
        id,
        token,
        seat,
        phase,
        turn: state?.view?.turn ?? null,
        names: seats.map((other) => other?.name ?? null),
      },
    ];
  }
  if (state)
    remember(
      "linked",
      recall("linked", []).filter((other) => other !== code),
    );
  return [];
}

/** @param {SavedGame} game @param {() => unknown} refresh */
function gameRow({ code, token, seat, phase, names, turn, updated }, refresh) {
  const others = names.flatMap((name, index) => (name && index !== seat ? name : []));
  const title = others.length ? t("home.game_with", { names: listOf(others) }) : t("home.game_at", { code });
  const status = phase === "playing" ? (turn === seat ? "your_turn" : "waiting") : phase;
  const when =
    updated && new Date(updated * 1000).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const leave = attempt(async () => {
    if (!confirm(t("home.leave_sure"))) return;
    await api(`tables/${code}/leave`, { token, body: {} });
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
      h("span", { class: "muted" }, [t(`home.status_${status}`), when].filter(Boolean).join(" · ")),
    ),
    iconButton("close", t("home.leave", { game: title }), leave),
  );
}

/** List this device's unfinished games. @param {HTMLElement} section */
export async function showUnfinished(section) {
  /** @type {SavedGame[]} */
  const games = (await api("games", { headers: { "X-Player": playerKey() } })).games;
  for (const game of games) keepSeat(game);
  games.unshift(...(await Promise.all(recall("linked", []).map(linkedGame))).flat());
  const rows = [...new Map(games.map((game) => [game.code, game])).values()].map((game) =>
    gameRow(game, () => showUnfinished(section)),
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
