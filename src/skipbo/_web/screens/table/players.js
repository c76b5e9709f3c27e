import { t } from "../../lib/text.js";
import { isMatch } from "../../shared/goal.js";

/** What the board writes beside each player's piles. @param {import("../../lib/types.js").Dealt} state @returns {import("../../board/board.js").Player[]} */
export function playersOf({ seats, seat, rules, target, rounds, scores, title, phase }) {
  const pairs = seats.length / 2;
  return seats.map(({ name, bot, present, stand_in, resigned, left }, index) => {
    const team =
      index % pairs === (seat ?? -1) % pairs
        ? t("board.partner")
        : t("table.team", { number: (index % pairs) + 1 });
    const status =
      (left && title && phase === "over" && t("table.sits_out")) ||
      (resigned && t("table.resigned")) ||
      (stand_in ? t("table.stand_in") : !present && t("table.away"));
    const role = rules.teams ? team : bot && t(`app.level_${bot}`);
    const points =
      isMatch({ target, rounds }) && t("table.points", { count: scores[index] }).replaceAll(" ", "\u00a0");
    const note = [index !== seat && (status || role), points].filter(Boolean).join(" · ");
    return { name, note, away: Boolean(status) };
  });
}
