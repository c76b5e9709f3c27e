// What a replay and a review share, about the finished round that their address names.
import { api, info } from "../../api/calls.js";
import { Feed } from "../../api/feed.js";
import { openTable } from "../../panels/games.js";
import { whoIsPlaying } from "../../panels/people.js";
import { query, recordLink } from "../../panels/records.js";
import { heldSeats, settings } from "../../state/storage.js";
import { toast } from "../../ui/elements.js";
import { listOf, t } from "../../ui/text.js";

/** The path of another page about the same round. @param {"review" | "replay"} page @param {Record<string, number | string>} more */
export function pathTo(page, more = {}) {
  const same = [...query()].filter(([name]) => ["table", "deal", "seat", "own"].includes(name));
  const values = Object.entries({ ...Object.fromEntries(same), ...more });
  return `p/${page}?${new URLSearchParams(values.map(([name, value]) => [name, String(value)]))}`;
}

/** For a top bar. A round that came from a file needs none. */
export const downloadButton = () =>
  query().has("table") && recordLink(query().get("table") ?? "", query().get("deal") ?? 1);

/** Of the bot that goes by this name. @param {string} name */
const levelOf = (name) => info.bots.find((level) => info.characters[level] === name.replace(/ \d$/, ""));

/**
 * The viewer's seat, or -1. A record does not say who was a person, so without the address only a name can tell.
 * A replay's `seat` is the one that it looks from, so it keeps the viewer's as `own`.
 * @param {string[]} names
 */
export function ownSeat(names) {
  const given = query().get("own") ?? query().get("seat");
  if (given) return names.findIndex((_, seat) => String(seat) === given);
  return names.includes(settings.name)
    ? names.indexOf(settings.name)
    : names.findIndex((name) => !levelOf(name));
}

/** A record has only names. @param {string} name */
export const faceOf = (name) =>
  [settings.name, t("app.you")].includes(name) ? whoIsPlaying()?.face : levelOf(name);

/** Reasons say "you", so those for anyone but the viewer name who is meant. @param {string} words @param {string[]} names @param {number} seat @returns null for the viewer's own seat */
export const saidToAnother = (words, names, seat) =>
  seat === ownSeat(names) || names[seat] === t("app.you")
    ? null
    : t("review.said_to", { name: names[seat], words });

/** @param {number[]} winners @param {string[]} names */
export function wonBy(winners, names) {
  const all = winners.map((seat) => names[seat]);
  const others = all.filter((name) => name !== t("app.you"));
  if (others.length === all.length) return t("coach.won_by", { names: listOf(all), count: all.length });
  return others.length ? t("coach.you_won_with", { names: listOf(others) }) : t("coach.you_won");
}

/** @param {Position} position @param {number} seat @returns {View} */
export const viewOf = ({ draw, seats, ...shared }, seat) => ({
  ...shared,
  seat,
  hand: seats[seat].hand,
  legal: [],
  draw_count: draw.length,
  seats: seats.map(({ stock, hand, discards }) => ({
    stock_top: stock.at(-1) ?? null,
    stock_count: stock.length,
    hand_count: hand.length,
    discards,
  })),
});

/** From one seat's view, or with every hand `open`. @param {Board} board @param {Replay} replay @param {number} at @param {number} seat @param {boolean} open */
export function showFrame(board, { names, frames }, at, seat, open) {
  const { position } = frames[at];
  const hands = open ? position.seats.map(({ hand }) => hand) : undefined;
  board.show(viewOf(position, seat), {
    players: names.map((name) => ({ name, face: faceOf(name) })),
    seat,
    readOnly: true,
    hands,
  });
}

/** Deal a solo game at a frame, with bots in the other seats. @param {Replay} replay @param {number} at @param {number} seat @param {string} level */
export function playFrom({ names, frames }, at, seat, level) {
  const bots = names.flatMap((_, other) => (other === seat ? [] : [[other, level]]));
  return openTable({ position: frames[at].position, bots: Object.fromEntries(bots) });
}

/** Whoever looks back at the round just played is still at the table, so the others wait. @param {AbortSignal} signal */
export async function stayAtTable(signal) {
  const [code, deal] = [query().get("table") ?? "", Number(query().get("deal"))];
  const tokens = heldSeats(code);
  if (!Object.keys(tokens).length) return;
  const state = await api("GET tables/{code}", { code }).catch(() => null);
  if (!state?.result || state.solo || state.deal !== deal || signal.aborted) return;
  const stay = new AbortController();
  signal.addEventListener("abort", () => stay.abort());
  /** @param {State} now */
  function leaveOnDeal(now) {
    if (now.deal === deal) return;
    toast(t("coach.dealt_meanwhile"));
    stay.abort();
  }
  new Feed(code, { tokens: () => tokens, state: leaveOnDeal }, stay.signal);
}
