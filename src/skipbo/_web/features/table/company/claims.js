// "I was playing": someone on a new device asks for their seat, and the old device can take it back.
import { allow, api, playerKey } from "../../../api/calls.js";
import { keepSeat, recall, remember } from "../../../state/storage.js";
import { held, isHost, newest } from "../../../state/table.js";
import { route } from "../../../ui/app.js";
import { button, pick, toast } from "../../../ui/elements.js";
import { h } from "../../../ui/render.js";
import { shownName, t } from "../../../ui/text.js";

/** @param {string} code @returns {Credentials | null} */
const ownClaim = (code) => recall(`claim.${code}`, null);

export function watch() {
  history.replaceState({ watching: true }, "");
  return route();
}

/** For someone without a seat, if one could be theirs. @param {State} state */
export function claimButton({ code, seats, opener }) {
  const away = seats.flatMap((person, seat) =>
    person && !person.present && seat !== opener && shownName(person.name) !== t("app.former_player")
      ? { ...person, seat }
      : [],
  );
  async function claim() {
    const names = away.map(({ name }) => name);
    const person = away[await pick(t("multiplayer.i_was_playing"), t("multiplayer.who_are_you"), names)];
    if (!person) return;
    const asking = { code, seat: person.seat, body: { player: playerKey() } };
    remember(`claim.${code}`, await api("POST tables/{code}/seats/{seat}/claim", asking));
    await watch();
  }
  return away.length > 0 && button(t("multiplayer.i_was_playing"), claim);
}

/** A notice. With its key, no other takes over its buttons in the middle of a double tap. @param {string} key @param {string} text @param {Child[]} buttons */
export const row = (key, text, ...buttons) => h("div", { key }, h("p", {}, text), buttons);

/** What whoever can answer, or the device that asked, is shown while a claim is open. @param {Session} session */
function asked({ state, call }) {
  const { code, seats, host } = state.shown;
  const hostIsHere = seats[host ?? -1]?.present;
  const by = isHost(state) ? host : hostIsHere ? undefined : held(state).find((seat) => !seats[seat].left);
  return seats.flatMap((person, seat) => {
    if (!person?.claimed) return [];
    const values = { name: person.name, host: seats[host ?? -1]?.name ?? "" };
    if (ownClaim(code)?.id === person.id && by === undefined) {
      const why = person.guarded ? "guarded" : hostIsHere ? "waits" : "waits_anyone";
      return row(person.id, t(`multiplayer.claim_${why}`, values));
    }
    if (by === undefined || person.guarded) return [];
    /** @param {boolean} grant */
    const answer = (grant) => () =>
      call("PATCH tables/{code}/seats/{seat}/claim", { seat, by, body: { grant } });
    return row(
      person.id,
      t("multiplayer.claim_asks", values),
      button(t("multiplayer.claim_refuse"), answer(false)),
      button(t("multiplayer.claim_grant"), answer(true)),
    );
  });
}

/** @param {Session} session */
export function claimNotices(session) {
  const { givenAway, shown } = session.state;
  const lost = givenAway.flatMap((seat) => {
    const name = shown.seats.find((person) => person?.id === seat.id)?.name;
    if (!name) return [];
    const takeBack = async () => {
      await api("POST tables/{code}/take-back", { code: seat.code, token: seat.token });
      keepSeat(seat);
      await route();
    };
    const leaveIt = () => session.set({ givenAway: givenAway.filter((other) => other !== seat) });
    return row(
      seat.token,
      t("multiplayer.given_away", { name }),
      button(t("multiplayer.leave_it"), leaveIt),
      button(t("multiplayer.take_back"), takeBack),
    );
  });
  return [...lost, ...asked(session)];
}

/** Take the seat once this device's claim is granted. @param {Session} session */
export async function settleClaim({ state, signal }) {
  const { code } = state;
  const claim = ownClaim(code);
  const isOpen = (/** @type {State} */ { seats }) =>
    seats.some((person) => person?.id === claim?.id && person?.claimed);
  // The socket may be behind, so the server is asked too.
  if (!claim || isOpen(newest(state)) || isOpen(await api("GET tables/{code}", { code }))) return;
  const granted = await api("GET tables/{code}", { code, token: claim.token }).catch(allow("bad_token"));
  if (!ownClaim(code)) return;
  remember(`claim.${code}`, null);
  if (!granted) toast(t("multiplayer.claim_refused"));
  else if (!(claim.id in state.tokens || signal.aborted)) await route();
}
