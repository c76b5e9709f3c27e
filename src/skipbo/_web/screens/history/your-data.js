// Exporting, importing and deleting a person's history.

import { ApiError, api, attempt, errorText, toast } from "../../lib/api.js";
import { confirmed, openDialog, pick } from "../../lib/dialog.js";
import { button, h, pause } from "../../lib/dom.js";
import { route } from "../../lib/router.js";
import { soloName, t } from "../../lib/text.js";
import { saveFile } from "../../shared/coach/download.js";
import { section } from "../../shared/coach/page.js";
import { fileButton, forgetRounds } from "../../shared/coach/round.js";
import { sync } from "../../shared/household.js";
import { areAlike, forWhom, switchTo, whoIsPlaying } from "../../shared/people.js";

/** @param {string} path under /api/history @param {{method?: string, body?: unknown, person?: string}} request */
export const askHistory = (path = "", request = {}) =>
  api(`history${path}`, { ...request, patience: 120000 });

async function download() {
  const file = new Blob([JSON.stringify(await askHistory("/export"), null, 1)], { type: "application/json" });
  saveFile(file, `${["skipbo-history", whoIsPlaying()?.name].filter(Boolean).join("-")}.json`);
}

/** @param {File} file @returns {Promise<unknown[]>} */
async function gamesIn(file) {
  // Unlike file.text(), this heeds the byte-order mark of UTF-16.
  const reader = new FileReader();
  await new Promise((onloadend) => Object.assign(reader, { onloadend }).readAsText(file));
  const text = String(reader.result);
  try {
    // A name may really hold the sign for a lost letter.
    if (text.includes("\ufffd")) new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    throw new ApiError({ code: "bad_encoding" });
  }
  let parsed;
  try {
    parsed = JSON.parse(text);
  } catch {
    throw new ApiError({ code: "not_json" });
  }
  if (!Array.isArray(parsed?.games)) throw new ApiError({ code: parsed?.moves ? "one_round" : "no_history" });
  return parsed.games;
}

/** @param {unknown} game @returns {Promise<["added" | "known" | "unreadable", string?]>} and the server's words on what is wrong */
async function importGame(game) {
  try {
    return [(await askHistory("/games", { method: "POST", body: game })).added ? "added" : "known"];
  } catch (error) {
    const { code, message, params } = /** @type {ApiError} */ (error);
    if (/^bad_|too_large/.test(code)) return ["unreadable", message];
    if (!params?.retry_after) throw error;
    await pause(1000 * Number(params.retry_after));
    return importGame(game);
  }
}

/** A family's files look alike. @param {any[]} games @returns whether to go on */
async function askWhose(games) {
  const own = whoIsPlaying()?.name;
  const names = games
    .map((game) => game?.seats?.[game.seat]?.name)
    .filter((name) => typeof name === "string" && soloName(name) === name && name !== t("app.you"));
  if (!own || !names.length || names.some((name) => areAlike(name, own))) return true;
  const values = { name: names[0], own };
  const answers = [t("people.import_for", values), t("people.import_mine", values)];
  const answer = await pick(t("history.import"), t("people.import_whose", values), answers);
  if (answer === 0) await switchTo(names[0]);
  return answer >= 0;
}

/** Closing the dialog stops it. Importing the same file again goes on from there. @param {File} file */
async function importFile(file) {
  const games = await gamesIn(file);
  if (!(await askWhose(games))) return;
  const counts = { added: 0, known: 0, unreadable: 0 };
  const progress = h("progress", { max: games.length, value: 0, "aria-label": t("history.import") });
  const dialog = openDialog(t("history.import"), "", progress);
  let failure = "";
  try {
    for (const game of games) {
      if (!dialog.open) break;
      const [outcome, cause] = await importGame(game);
      counts[outcome]++;
      progress.value++;
      if (cause) failure ||= t("history.import_cause", { number: progress.value, cause });
    }
  } catch (error) {
    failure = errorText(error);
  }
  if (!location.pathname.endsWith("/history")) return;
  const lines = Object.entries(counts)
    .filter(([what, count]) => count || what === "added")
    .map(([what, count]) => h("p", {}, t(`history.import_${what}`, { count })));
  await route();
  openDialog(t("history.import"), "", ...lines, failure && h("p", {}, failure));
}

async function deleteAll() {
  const person = whoIsPlaying()?.id; // Who is playing can change behind the dialog.
  if (!(await confirmed(forWhom(t("history.delete")), t("history.delete_sure"), t("history.delete_yes"))))
    return;
  await sync(() => askHistory("", { method: "DELETE", person }));
  forgetRounds();
  await route();
  toast(t("history.deleted"));
}

/** @param {import("../../lib/types.js").History} history */
export const dataSection = ({ games }) =>
  section(
    t("history.keeping"),
    h("p", { class: "muted" }, t("history.keeping_about")),
    h(
      "div",
      { class: "actions" },
      games.length > 0 && button(t("history.export"), attempt(download)),
      fileButton(t("history.import"), importFile),
      games.length > 0 && button(t("history.delete"), attempt(deleteAll)),
    ),
  );
