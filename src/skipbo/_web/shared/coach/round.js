// The finished round that an address names: ?table=CODE&deal=1, or else the record that was last opened here.
/** @import { Replay, Review } from "../../lib/types.js" */

import { ApiError, api, attempt } from "../../lib/api.js";
import { button, h } from "../../lib/dom.js";
import { navigate } from "../../lib/router.js";
import { recall, remember } from "../../lib/storage.js";
import { needText, soloName, t } from "../../lib/text.js";
import { recordLink } from "./download.js";

needText("coach");

/** The first review after installing waits for the search to compile, which takes minutes on a slow machine. */
const PATIENCE = 300000;
const LARGEST_RECORD = 1e6;

/** The last answer of each kind, so that going between a review and its replay is instant. @type {Record<string, {round: string, answer: any}>} */
const kept = {};

export const query = () => new URLSearchParams(location.search);

/** Whether the address opens the same round on another device. */
export const isShared = () => query().has("table");

/** The path of another page about the same round. @param {"review" | "replay"} page @param {Record<string, number | string>} more */
export function pathTo(page, more = {}) {
  const same = [...query()].filter(([name]) => ["table", "deal", "seat"].includes(name));
  const values = Object.entries({ ...Object.fromEntries(same), ...more });
  return `p/${page}?${new URLSearchParams(values.map(([name, value]) => [name, String(value)]))}`;
}

/** @param {"review" | "replay"} kind @param {string} record one character for each byte of the file */
async function load(kind, record = isShared() ? "" : recall("record", "")) {
  const [table, deal] = ["table", "deal"].map((name) => encodeURIComponent(query().get(name) ?? "1"));
  if (!record && !isShared()) throw new ApiError({ code: "no_such_record" });
  const round = record || `tables/${table}/${kind}s/${deal}`;
  if (kept[kind]?.round === round) return kept[kind].answer;
  // The bytes go as they are: the server knows every encoding, and JavaScript would round a long seed.
  const body = record ? new Blob([Uint8Array.from(record, (byte) => byte.charCodeAt(0))]) : undefined;
  const answer = await api(record ? kind : round, { body, patience: PATIENCE });
  answer.names = answer.names.map(soloName);
  kept[kind] = { round, answer };
  return answer;
}

/** @returns {Promise<Replay>} */
export const loadReplay = () => load("replay");

/** @returns {Promise<Review>} */
export const loadReview = () => load("review");

export function forgetRounds() {
  for (const kind in kept) delete kept[kind];
  remember("record", "");
}

/** For a top bar. A round that came from a file needs none. */
export const downloadButton = () =>
  isShared() && recordLink(query().get("table") ?? "", query().get("deal") ?? 1, "icon-button");

/** @param {string} label @param {(file: File) => unknown} open @param {{icon?: string}} [look] */
export function fileButton(label, open, look) {
  const onchange = attempt(() => {
    const [file] = picker.files ?? [];
    picker.value = "";
    return file && open(file);
  });
  /** @type {HTMLInputElement} */
  const picker = h("input", { type: "file", accept: ".json,application/json", onchange });
  return button(label, () => picker.click(), look);
}

/** @param {File} file */
async function openRecord(file) {
  if (file.size > LARGEST_RECORD) throw new ApiError({ code: "too_large" });
  if (!file.size) throw new ApiError({ code: "bad_record" });
  const bytes = new Uint8Array(await file.arrayBuffer());
  const record = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  if (/^\W*"games"/.test(record)) throw new ApiError({ code: "whole_history" });
  await load("replay", record);
  remember("record", record);
  await navigate("p/replay");
}

export const recordButton = () => fileButton(t("coach.open_record"), openRecord, { icon: "play" });

/** Reasons say "you", so those for anyone but the viewer name who is meant. @param {string} words @param {string[]} names @param {number} seat @returns null for the viewer's own seat */
export const saidToAnother = (words, names, seat) =>
  String(seat) === query().get("seat") || names[seat] === t("app.you")
    ? null
    : t("review.said_to", { name: names[seat], words });
