// Moving, exporting and deleting a player's history, which follows their key.

import { api, attempt, toast } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { load } from "../lib/load.js";
import { route } from "../lib/router.js";
import { keepSeat, playerKey, recall, remember } from "../lib/storage.js";
import { t } from "../lib/text.js";
import { section } from "./page.js";

/** @param {string} path under /api/history */
export const askHistory = (path = "", method = "GET") =>
  api(`history${path}`, { method, headers: { "X-Player": playerKey() }, patience: 120000 });

/** @param {string} title @param {string} question @param {string} yes @param {() => Promise<unknown>} action */
function askFirst(title, question, yes, action) {
  const dialog = openDialog(
    title,
    "",
    h("p", {}, question),
    h(
      "div",
      { class: "actions" },
      button(t("history.cancel"), () => dialog.close()),
      button(yes, attempt(action), { kind: "primary" }),
    ),
  );
}

/** If the address holds another device's key, take it out at once, and ask before using it. */
export function offerToAdopt() {
  const key = location.hash.slice(1);
  if (!key) return;
  history.replaceState(null, "", location.pathname);
  if (key === playerKey()) return;
  askFirst(t("history.adopt"), t("history.adopt_sure"), t("history.adopt_yes"), async () => {
    // Games under way stay with the old key, so the start screen has to remember them.
    /** @type {{games: import("../lib/types.js").SavedGame[]}} */
    const { games } = await api("games", { headers: { "X-Player": playerKey() } });
    for (const game of games) keepSeat(game);
    remember("linked", [...new Set([...games.map(({ code }) => code), ...recall("linked", [])])]);
    await api("history/merge", { headers: { "X-Player": key }, body: { player: playerKey() } });
    remember("player", key);
    await route();
  });
}

async function showKeyLink() {
  const { linkPanel } = await load(import("../lobby/share.js"));
  openDialog(
    t("history.move"),
    "",
    await linkPanel(`p/history#${playerKey()}`, h("p", {}, t("history.move_about"))),
  );
}

async function download() {
  const file = new Blob([JSON.stringify(await askHistory("/export"), null, 1)], { type: "application/json" });
  const href = URL.createObjectURL(file);
  h("a", { href, download: "skipbo-history.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function offerToDelete() {
  askFirst(t("history.delete"), t("history.delete_sure"), t("history.delete_yes"), async () => {
    await askHistory("", "DELETE");
    remember("puzzles", {});
    remember("record", "");
    await route();
    toast(t("history.deleted"));
  });
}

/** @param {boolean} played whether there is anything to export or delete */
export const keeping = (played) =>
  section(
    t("history.keeping"),
    h("p", { class: "muted" }, t("history.keeping_about")),
    h(
      "div",
      { class: "actions" },
      button(t("history.move"), attempt(showKeyLink), { icon: "device" }),
      played && button(t("history.export"), attempt(download)),
      played && button(t("history.delete"), offerToDelete),
    ),
  );
