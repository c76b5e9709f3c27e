// What one person does for themselves. On a shared device, it first asks which of them it is.
/** @import { Connection } from "./connection.js" */
import { confirmed, pick } from "../lib/dialog.js";
import { navigate } from "../lib/router.js";
import { needText, t } from "../lib/text.js";
import { ask } from "./ask.js";
import { personIn, rename } from "./people.js";

needText("multiplayer");

/** @param {Connection} connection @param {string} question @returns {Promise<number | undefined>} a seat of this device */
export async function askWho(connection, question) {
  const { held, state } = connection;
  if (held.length < 2) return held[0];
  const people = held.map((seat) => state?.seats[seat]);
  const chosen =
    people[
      await pick(
        question,
        "",
        people.map((person) => person?.name ?? ""),
      )
    ];
  return connection.held.find((seat) => connection.state?.seats[seat]?.id === chosen?.id);
}

/** At this table, and from now on. @param {Connection} connection @param {string} id of one of this device's seats */
export function changeName(connection, id) {
  const seat = () => connection.state?.seats.findIndex((each) => each?.id === id) ?? -1;
  /** @param {string} name */
  async function submit(name) {
    const person = await personIn(connection, id);
    if (person) await rename(name, person);
    await connection.request("/name", { name }, { seat: seat() });
  }
  const value = connection.state?.seats[seat()]?.name;
  ask(t("people.change_name"), { label: t("lobby.their_name"), action: t("lobby.save"), value, submit });
}

/** @param {Connection} connection */
export async function leaveTable(connection) {
  const seat = await askWho(connection, t("multiplayer.who_leaves"));
  if (seat === undefined) return;
  const { phase, seats } = /** @type {import("../lib/types.js").State} */ (connection.state);
  const warning = t("multiplayer.leave_sure", { name: seats[seat]?.name ?? "" });
  if (phase !== "lobby" && !(await confirmed(t("multiplayer.leave"), warning, t("multiplayer.leave_now"))))
    return;
  const last = connection.held.length === 1;
  await connection.leave(seat);
  if (last) await navigate("");
}
