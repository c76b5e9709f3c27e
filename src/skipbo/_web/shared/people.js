// Saying who is playing: by a tap, by a name, and with a link to another device.
/** @import { Connection } from "./connection.js" */

import { avatar } from "../board/cards.js";
import { api, attempt } from "../lib/api.js";
import { openDialog, pick } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { load, needStyles } from "../lib/load.js";
import { navigate, route } from "../lib/router.js";
import { needText, t } from "../lib/text.js";
import { household, sync } from "./household.js";

needStyles("shared/people.css");
needText("people");

/** @param {{name: string | null} | undefined} person */
export const nameOf = (person) => person?.name ?? t("people.unnamed");

export const whoIsPlaying = () => household().people.find(({ id }) => id === household().current);

/** @param {string | null} one @param {string | null} other */
export const areAlike = (one, other) =>
  one?.normalize("NFKC").toLowerCase() === other?.normalize("NFKC").toLowerCase();

/** @param {string} name someone on this device, or someone new */
export const switchTo = (name) => sync(() => api("people/current", { body: { name } }));

/** @param {string} name @param {string | null} [person] */
export const rename = (name, person) => sync(() => api("history/profile", { body: { name }, person }));

/** Make whoever has this name the one who is playing. @param {string} name @returns whether to go on */
export async function playAs(name) {
  await sync();
  const old = whoIsPlaying()?.name;
  if (old === name) return true;
  const isNew = old && !household().people.some((person) => areAlike(person.name, name));
  const names = { name, old: old ?? "" };
  const answers = [t("people.someone_else"), t("people.new_name", names)];
  const answer = isNew ? await pick(t("people.who_is", names), t("people.who_is_about", names), answers) : 0;
  if (answer >= 0) await (answer || areAlike(old ?? null, name) ? rename(name) : switchTo(name));
  return answer >= 0;
}

/** A title that says whom it is about, on a device with several people. @param {string} title */
export const forWhom = (title) =>
  household().people.length > 1 ? t("people.for", { name: nameOf(whoIsPlaying()), title }) : title;

/** To offer where a name is asked for. @param {({name: string} | null)[]} [seats] of those to leave out */
export const knownNames = (seats = []) =>
  household().people.flatMap(({ name }) =>
    name && !seats.some((seat) => seat && areAlike(seat.name, name)) ? name : [],
  );

/** @param {string} person */
const becomes = (person) =>
  attempt(async () => {
    await sync(() => api("people/current", { body: {}, person }));
    await route();
  });

/** A button for each person, if there are several. */
export function peopleSwitch() {
  const { people, current } = household();
  people.sort((one, other) => nameOf(one).localeCompare(nameOf(other)));
  const buttons = people.map((person, index) => {
    const [name, pressed] = [nameOf(person), String(person.id === current)];
    const state = { type: "button", class: "button", "aria-label": name, "aria-pressed": pressed };
    return h(
      "button",
      { ...state, onclick: becomes(person.id) },
      avatar(name, index % 6),
      h("bdi", {}, name),
    );
  });
  const label = t("people.who_plays");
  const group = { class: "people", role: "group", "aria-label": label };
  return people.length > 1 && h("div", group, h("span", { class: "muted" }, label), ...buttons);
}

/**
 * Stand between whoever is playing and the hand of someone else on this device.
 * @param {HTMLElement} root @param {(string | null)[]} seated @param {AbortSignal} signal @returns whether it does
 */
export async function askToBe(root, seated, signal) {
  await sync();
  const { people, current } = household();
  const person = people.find(({ id }) => seated.includes(id));
  if (!person || seated.includes(current) || signal.aborted) return false;
  const name = nameOf(person);
  const ways = [
    button(t("people.i_am", { name }), becomes(person.id), { kind: "primary" }),
    button(t("app.home"), () => navigate("")),
  ];
  fill(root, h("main", { class: "sheet lone" }, h("h1", {}, t("people.seat_of_other", { name })), ...ways));
  return true;
}

/** The person in one of this device's seats, unless the seat came by its link. @param {Connection} connection @param {string} id */
export async function personIn({ code, tokens }, id) {
  /** @type {import("../lib/types.js").HeldSeats} */
  const { seats } = await api(`tables/${code}/seats`, {
    body: { tokens: Object.values(tokens) },
    person: null,
  });
  return seats.find((seat) => seat.id === id)?.person ?? null;
}

/** @param {string} title @param {string | null} [person] @param {string} [code] of a table to go on at */
export async function showDeviceLink(title, person, code) {
  const { linkPanel } = await load(import("./share.js"));
  await sync();
  const { secret } = await api("people/links", { method: "POST", person });
  // A shared device would go on offering the hand.
  const query = code ? `?table=${code}${household().people.length > 1 ? "&move" : ""}` : "";
  const path = `p/link${query}#${secret}`;
  openDialog(title, "", await linkPanel(path, h("p", {}, t("people.link_about"))));
}
