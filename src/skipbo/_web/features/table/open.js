// The page /t/{code}: the invitation, the lobby or the table, whichever is due.
import { allow, api, OFFLINE } from "../../api/calls.js";
import { refresh, sync } from "../../api/household.js";
import { become, nameOf } from "../../panels/people.js";
import { linkSecret } from "../../panels/share.js";
import { heldSeats, household, keepSeat, linked, remember, unlink } from "../../state/storage.js";
import { Page } from "../../state/store.js";
import { newTable } from "../../state/table.js";
import { navigate, route } from "../../ui/app.js";
import { button, lone, toast } from "../../ui/elements.js";
import { h } from "../../ui/render.js";
import { t } from "../../ui/text.js";
import { loadCompany, Session } from "./session.js";
import { tableScene } from "./view.js";

/** Take a seat's token out of the address, so that sharing the address never shares the seat. @param {string} code */
async function openSeatLink(code) {
  const token = linkSecret() || history.state?.link;
  if (!token) return;
  history.replaceState({ link: token }, "", location.pathname);
  const state = await api("GET tables/{code}", { code, token }).catch(allow("bad_token"));
  const id = state?.seats[state.seat ?? -1]?.id;
  // If the device has another seat here, the link's seat belongs to this tab alone.
  const isExtra = id && Object.keys(heldSeats(code)).some((held) => held !== id);
  history.replaceState(isExtra ? { tokens: { [id]: token } } : null, "");
  if (!id) return toast(t("app.error_bad_token"));
  if (isExtra) return;
  keepSeat({ code, id, token });
  remember("linked", [...new Set([code, ...linked()])].slice(0, 10));
}

/** Ask the server which seats this device has here, and keep their tokens. @param {string} code */
async function seatsAt(code) {
  if (history.state?.tokens) return { table: newTable(code, history.state.tokens), people: [] };
  const tokens = Object.values(heldSeats(code));
  const asking = { code, token: tokens[0], body: { tokens }, person: null };
  const { seats, given_away } = await api("POST tables/{code}/seats", asking);
  /** @param {HeldSeat[]} some */
  const byId = (some) => Object.fromEntries(some.map(({ id, token }) => [id, token]));
  const all = [...seats, ...given_away];
  remember(`seats.${code}`, all.length ? byId(all) : null);
  if (all.every(({ person }) => person)) unlink(code);
  return { table: newTable(code, byId(seats), given_away), people: seats.map(({ person }) => person) };
}

/** Whoever is playing must say that they are someone else to see that person's hand. @param {(string | null)[]} seated */
async function otherPerson(seated) {
  const isOthers = ({ current } = household()) =>
    current && seated.length && seated.every((id) => id && id !== current);
  if (isOthers()) await sync();
  else if (!OFFLINE) refresh();
  return isOthers() && household().people.find(({ id }) => seated.includes(id));
}

/** @param {AbortSignal} signal @param {string[]} match */
export async function open(signal, [, typed]) {
  const code = /^\w*/.exec(typed)?.[0].toUpperCase() || "-";
  await openSeatLink(code);
  const { table, people } = await seatsAt(code);
  const person = await otherPerson(people);
  if (person) {
    const name = nameOf(person);
    return new Page(signal, null).show(() =>
      lone(
        h("h1", {}, t("people.seat_of_other", { name })),
        button(t("people.i_am", { name }), () => become(person.id).then(route), { kind: "primary" }),
        button(t("app.home"), () => navigate("")),
      ),
    );
  }
  const isNew = !(Object.keys(table.tokens).length || table.givenAway.length || history.state?.watching);
  if (isNew && (await (await loadCompany()).invite(code, signal))) return;
  if (!signal.aborted) new Session(signal, table, tableScene);
}
