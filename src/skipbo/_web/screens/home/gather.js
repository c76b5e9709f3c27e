// The start screen's two ways to a table with people.

import { api, OFFLINE, serverInfo } from "../../lib/api.js";
import { navigate } from "../../lib/router.js";
import { settings } from "../../lib/settings.js";
import { keepSeat, playerKey } from "../../lib/storage.js";
import { t } from "../../lib/text.js";
import { ask } from "../../shared/ask.js";
import { goalOf } from "../../shared/goal.js";
import { knownNames, playAs } from "../../shared/people.js";
import { rulesOf } from "../../shared/rules-form.js";

/** Seats that are still open at the deal are dropped, so a few spare ones cost nothing. */
const SEATS = OFFLINE ? 2 : 4;

/** @param {import("./setup.js").Setup} setup */
export function hostTable(setup) {
  const { preset } = setup;
  /** @param {string} name */
  async function submit(name) {
    if (!(await playAs(name))) return;
    const rules = { preset, ...rulesOf(setup, Math.max(SEATS, setup.rules.players), await serverInfo()) };
    const seat = await api("tables", { body: { name, player: playerKey(), rules, ...goalOf(setup) } });
    keepSeat(seat);
    await navigate(`t/${seat.code}`);
  }
  ask(t("home.with_people"), {
    label: t("lobby.your_name"),
    action: t("lobby.open_table"),
    value: settings.name,
    known: knownNames(),
    submit,
  });
}

export function askCode() {
  /** @param {string} text a code, an invitation, or a link to a seat */
  async function submit(text) {
    const [, table = text, token = ""] = /\/t\/(\w+)[^#\s]*(#[\w-]+)?/.exec(text) ?? [];
    const { code } = await api(`tables/${encodeURIComponent(table.replace(/[^\p{L}\p{N}]/gu, "") || "-")}`);
    await navigate(`t/${code}${token}`);
  }
  ask(t("home.join"), { label: t("lobby.code"), action: t("lobby.find_table"), submit });
}
