// Linking a player's devices, so that they share one history, and unlinking one again.

import { api, attempt, toast } from "../../lib/api.js";
import { confirmed, openDialog } from "../../lib/dialog.js";
import { button, h } from "../../lib/dom.js";
import { load } from "../../lib/load.js";
import { route } from "../../lib/router.js";
import { keepSeat, playerKey, recall, remember } from "../../lib/storage.js";
import { t } from "../../lib/text.js";
import { isSharing, startSharing } from "../../shared/coach/profile.js";
import { ownSeats } from "../../shared/own-seats.js";

/** As playerKey() makes them. */
const WHOLE_KEY = /^[0-9a-f]{32}$/;

/** Seats stay with the old key, so the start screen has to remember them. */
async function keepOwnSeats() {
  const games = await ownSeats();
  for (const game of games) keepSeat(game);
  remember("linked", [...new Set([...games.map(({ code }) => code), ...recall("linked", [])])]);
}

/** If the address holds another device's key, take it out at once, and ask before using it. */
export async function offerToLink() {
  const key = location.hash.slice(1);
  if (!key) return;
  history.replaceState(null, "", location.pathname);
  if (key === playerKey()) return;
  if (!WHOLE_KEY.test(key)) return openDialog(t("history.move"), "", h("p", {}, t("history.link_broken")));
  if (!(await confirmed(t("history.adopt"), t("history.adopt_sure"), t("history.adopt_yes")))) return;
  await keepOwnSeats();
  await api("history/merge", { headers: { "X-Player": key }, body: { player: playerKey() } });
  remember("player", key);
  await startSharing();
  await route();
}

async function showLink() {
  const { linkPanel } = await load(import("../../shared/share.js"));
  if (!isSharing()) await startSharing();
  openDialog(
    t("history.move"),
    "",
    await linkPanel(`p/history#${playerKey()}`, h("p", {}, t("history.move_about"))),
  );
}

async function unlink() {
  if (!(await confirmed(t("history.unlink"), t("history.unlink_sure"), t("history.unlink_yes")))) return;
  for (const { code } of await ownSeats()) remember(`seats.${code}`, null);
  for (const key of ["profile", "puzzles", "player"]) remember(key, null);
  await route();
  toast(t("history.unlinked"));
}

/** @param {boolean} linked */
export const deviceButtons = (linked) => [
  button(t("history.move"), attempt(showLink), { icon: "device" }),
  linked && button(t("history.unlink"), attempt(unlink)),
];
