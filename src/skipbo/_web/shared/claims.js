// "I was playing": someone on a new device asks for their seat, and the old device can take it back.
/** @import { State } from "../lib/types.js" */
/** @import { Connection } from "./connection.js" */
import { api, attempt, toast } from "../lib/api.js";
import { pick } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { route } from "../lib/router.js";
import { keepSeat, playerKey, recall, remember } from "../lib/storage.js";
import { needText, shownName, t } from "../lib/text.js";

needText("multiplayer");

/** @param {string} code @returns {{code: string, id: string, token: string} | null} */
const ownClaim = (code) => recall(`claim.${code}`, null);

/** For someone without a seat, if one could be theirs. @param {State | undefined} state */
export function claimButton(state) {
  const away = (state?.seats ?? []).flatMap((person, seat) =>
    person && !person.present && seat !== state?.opener && shownName(person.name) !== t("app.former_player")
      ? { ...person, seat }
      : [],
  );
  const claim = attempt(async () => {
    const names = away.map(({ name }) => name);
    const person = away[await pick(t("multiplayer.i_was_playing"), t("multiplayer.who_are_you"), names)];
    if (!person) return;
    const path = `tables/${state?.code}/seats/${person.seat}/claim`;
    remember(`claim.${state?.code}`, await api(path, { body: { player: playerKey() } }));
    history.replaceState({ watching: true }, "");
    await route();
  });
  return away.length > 0 && button(t("multiplayer.i_was_playing"), claim);
}

/** What whoever can answer, or the device that asked, is shown while a claim is open. @param {Connection} connection @param {State} state */
function asked(connection, { code, seats, host }) {
  const hostIsHere = seats[host ?? -1]?.present;
  const answerer = connection.isHost
    ? host
    : hostIsHere
      ? undefined
      : connection.held.find((seat) => !seats[seat]?.left);
  return seats.flatMap((person, seat) => {
    if (!person?.claimed) return [];
    const values = { name: person.name, host: seats[host ?? -1]?.name ?? "" };
    if (ownClaim(code)?.id === person.id && answerer === undefined) {
      const why = person.guarded
        ? "multiplayer.claim_guarded"
        : hostIsHere
          ? "multiplayer.claim_waits"
          : "multiplayer.claim_waits_anyone";
      return [[h("p", {}, t(why, values))]];
    }
    if (answerer === undefined || person.guarded) return [];
    /** @param {boolean} grant */
    const answer = (grant) =>
      attempt(() =>
        connection.request(`/seats/${seat}/claim`, { grant }, { seat: answerer, method: "PATCH" }),
      );
    return [
      [
        h("p", {}, t("multiplayer.claim_asks", values)),
        button(t("multiplayer.claim_refuse"), answer(false)),
        button(t("multiplayer.claim_grant"), answer(true)),
      ],
    ];
  });
}

/** @param {Connection} connection @param {State} state @param {() => void} redraw */
export function claimNotices(connection, state, redraw) {
  const givenAway = connection.givenAway.flatMap((seat) => {
    const name = state.seats.find((person) => person?.id === seat.id)?.name;
    if (!name) return [];
    const takeBack = attempt(async () => {
      await api(`tables/${seat.code}/take-back`, { token: seat.token, method: "POST" });
      keepSeat(seat);
      await route();
    });
    const leaveIt = () => {
      connection.givenAway = connection.givenAway.filter((other) => other !== seat);
      redraw();
    };
    const buttons = [
      button(t("multiplayer.leave_it"), leaveIt),
      button(t("multiplayer.take_back"), takeBack),
    ];
    return [[h("p", {}, t("multiplayer.given_away", { name })), ...buttons]];
  });
  return [...givenAway, ...asked(connection, state)];
}

/** Take the seat once this device's claim is granted. @param {Connection} connection */
export async function settleClaim(connection) {
  const { code } = connection;
  const claim = ownClaim(code);
  const isOpen = (/** @type {State | undefined} */ state) =>
    state?.seats.some((person) => person?.id === claim?.id && person?.claimed);
  // The socket may be behind, so the server is asked too.
  if (!claim || isOpen(connection.state) || isOpen(await api(`tables/${code}`))) return;
  const granted = await api(`tables/${code}`, { token: claim.token }).catch((error) => {
    if (error.code !== "bad_token") throw error;
  });
  if (!ownClaim(code)) return;
  remember(`claim.${code}`, null);
  if (!granted) return toast(t("multiplayer.claim_refused"));
  if (!(claim.id in connection.tokens)) await route();
}
