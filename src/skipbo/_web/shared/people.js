// Saying who is playing: by a tap, by a name, and with a link to another device.
/** @import { Connection } from "./connection.js" */

import { avatar } from "../board/cards.js";
import { api, attempt } from "../lib/api.js";
import { openDialog, pick } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { load, needStyles } from "../lib/load.js";
import { route } from "../lib/router.js";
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

/** A button for each person, if there are several. */
export function peopleSwitch() {
  const { people, current } = household();
  people.sort((one, other) => nameOf(one).localeCompare(nameOf(other)));
  const buttons = people.map((person, index) => {
    const onclick = attempt(async () => {
      await sync(() => api("people/current", { body: {}, person: person.id }));
      await route();
    });
    const state = {
      type: "button",
      class: "button",
      "aria-label": nameOf(person),
      "aria-pressed": String(person.id === current),
      onclick,
    };
    return h("button", state, avatar(nameOf(person), index % 6), h("bdi", {}, nameOf(person)));
  });
  const label = t("people.who_plays");
  return (
    people.length > 1 &&
    h(
      "div",
      { class: "people", role: "group", "aria-label": label },
      h("span", { class: "muted" }, label),
      ...buttons,
    )
  );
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
  const path = `p/link${code ? `?table=${code}` : ""}#${secret}`;
  openDialog(title, "", await linkPanel(path, h("p", {}, t("people.link_about"))));
}
