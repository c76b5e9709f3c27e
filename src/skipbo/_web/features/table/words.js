// A table's state in words.
import { toGo } from "../../board/moves.js";
import { isMatch } from "../../state/rules.js";
import { settings } from "../../state/storage.js";
import { expected } from "../../state/table.js";
import { dotted, t } from "../../ui/text.js";

/** @param {Session} session */
export function expectation({ state, board: { input }, name }) {
  const key = expected(state, input.selected ? input.moves(input.selected) : undefined);
  return t(`table.${key}`, { name: name(state.shown.view.turn) });
}

/** How many cards each player built. @param {GameEvent[]} events @param {({name: string} | null)[]} seats */
export function inShort(events, seats) {
  const built = events.filter(({ value }) => value !== null);
  const lines = [...new Set(built.map(({ seat }) => seat))].map((seat) => {
    const moves = built.filter((event) => event.seat === seat);
    const stock = moves.filter(({ move }) => move.includes("S")).length;
    return t(stock ? "table.skipped_stock" : "table.skipped", {
      name: seats[seat]?.name ?? "",
      count: moves.length,
      stock,
    });
  });
  return lines.join(" ");
}

/** What the bots did while they were skipped, in a line that fits the top bar. @param {GameEvent[]} events @param {Seat[]} seats */
export function skipped(events, seats) {
  const since = events.slice(
    events.findLastIndex(({ seat }) => !seats[seat].bot && !seats[seat].stand_in) + 1,
  );
  const built = since.filter(({ value }) => value !== null);
  if (new Set(built.map(({ seat }) => seat)).size < 3)
    return inShort(since, seats) || t("table.skipped_nothing");
  return t("table.skipped_all", {
    count: built.length,
    stock: built.filter(({ move }) => move.includes("S")).length,
  });
}

/** What the board writes beside each player's piles: their team, and the one thing that matters most. @param {Dealt} state */
export function playersOf({ seats, seat, rules, scores, title, phase, smaller_search, ...goal }) {
  const pairs = seats.length / 2;
  return seats.map(({ name, bot, face, present, stand_in, resigned, left }, index) => {
    const isOther = index !== seat;
    const team =
      index % pairs === (seat ?? -1) % pairs
        ? t("board.partner")
        : t("table.team", { number: (index % pairs) + 1 });
    const status =
      (left && title && phase === "over" && t("table.sits_out")) ||
      (resigned && t("table.resigned")) ||
      (stand_in ? t("table.stand_in") : !present && t("table.away"));
    const points = isMatch(goal) && t("table.points", { count: scores[index] }).replaceAll(" ", "\u00a0");
    const level = bot && !rules.teams && t(`app.level_${bot}`);
    const weaker = smaller_search && /strong|expert|master/.test(bot ?? "") && t("table.weaker");
    return {
      name,
      face: bot ?? face,
      note: dotted(isOther && rules.teams && team, (isOther && status) || points || level, weaker),
      away: Boolean(status),
    };
  });
}

/** What a bot says. @param {Seat | undefined} seat @param {string} moment */
export const remark = (seat, moment) =>
  settings.remarks && seat?.bot
    ? t("home.setting", { name: seat.name }) + t(`remarks.${seat.bot}_${moment}`)
    : "";

/** The remark that the last move calls for. One would hide a phone's clocks. @param {Table} table */
export function momentOf({ events, shown: { seats, view, event, result, timer, minutes } }) {
  if (!event?.move.includes("S") || result || timer || minutes) return "";
  const turn = events.slice(events.findLastIndex(({ value }) => value === null) + 1);
  const isRun = turn.filter(({ move }) => move.includes("S")).length === 3;
  if (!seats[event.seat].bot) return isRun && !seats[event.seat].stand_in ? "praise" : "";
  return toGo(view, event.seat) === 2 ? "close" : isRun ? "run" : "";
}
