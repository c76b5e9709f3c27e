// "I was playing": someone on a new device asks the host for their seat.
/** @import { State } from "../lib/types.js" */
/** @import { Connection } from "./connection.js" */
import { api, attempt, toast } from "../lib/api.js";
import { pick } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { route } from "../lib/router.js";
import { keepSeat, playerKey, recall, remember } from "../lib/storage.js";
import { needText, t } from "../lib/text.js";

needText("company");

/** @param {string} code @returns {{code: string, id: string, token: string} | null} */
const ownClaim = (code) => recall(`claim.${code}`, null);

/** For a watcher, if someone is away. @param {Connection} connection */
export function claimButton(connection) {
  const { code, state } = connection;
  const away = (state?.seats ?? []).flatMap((person, seat) =>
    person && !person.present ? { ...person, seat } : [],
  );
  const claim = attempt(async () => {
    const person =
      away[
        await pick(
          t("company.i_was_playing"),
          t("company.who_are_you"),
          away.map(({ name }) => name),
        )
      ];
    if (!person) return;
    remember(
      `claim.${code}`,
      await api(`tables/${code}/seats/${person.seat}/claim`, { body: { player: playerKey() } }),
    );
    connection.refresh();
  });
  return away.length > 0 && button(t("company.i_was_playing"), claim);
}

/** What the host, or the device that asked, is shown while a claim is open. @param {Connection} connection @param {State} state */
export function claimNotices(connection, { code, seats, host }) {
  return seats.flatMap((person, seat) => {
    if (!person?.claimed) return [];
    const values = { name: person.name, host: seats[host ?? -1]?.name ?? "" };
    if (!connection.isHost)
      return ownClaim(code)?.id === person.id ? [[h("p", {}, t("company.claim_waits", values))]] : [];
    /** @param {boolean} grant */
    const answer = (grant) =>
      attempt(() => connection.request(`/seats/${seat}/claim`, { grant }, { seat: host, method: "PATCH" }));
    return [
      [
        h("p", {}, t("company.claim_asks", values)),
        button(t("company.claim_refuse"), answer(false)),
        button(t("company.claim_grant"), answer(true)),
      ],
    ];
  });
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
  if (!granted) return toast(t("company.claim_refused"));
  keepSeat(claim);
  await route();
}
