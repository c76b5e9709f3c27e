// Safari drops a site's storage after seven days without a visit, but not a cookie that the server has set.
import { api } from "./api.js";
import { heldSeats, keepSeat, recall, remember } from "./storage.js";

/** The player key, and the seats that it does not bring back: those that came by link. */
export function secrets() {
  const seats = recall("linked", []).flatMap((code) =>
    Object.entries(heldSeats(code)).map(([id, token]) => ({ code, id, token })),
  );
  return { player: recall("player", ""), seats: seats.slice(0, 16) };
}

/** Send something now, and again whenever it has changed. @template Body @param {() => Body} make @param {(body: Body) => Promise<unknown>} send */
export function keepSending(make, send) {
  let sent = "";
  /** One at a time, so that the newest arrives last. @type {Promise<unknown>} */
  let sending = Promise.resolve();
  const check = () => {
    const body = make();
    if (!recall("player", "") || sent === JSON.stringify(body)) return;
    sent = JSON.stringify(body);
    sending = sending
      .then(() => send(body))
      .catch(({ code }) => {
        if (code === "offline") sent = "";
      });
  };
  // The first comes with every request.
  for (const key of ["player", "linked", "push"]) addEventListener(`stored:${key}`, check);
  check();
}

/** Fill empty storage from the cookie. Nothing may be played until that has worked, or it would be under a new key. */
export async function keepCookie() {
  if (!recall("cookie", null)) {
    const copy = await api("device/cookie", { key: "-" });
    if (copy) {
      const player = recall("player", copy.player);
      if (player !== copy.player) await api("history/merge", { key: copy.player, body: { player } });
      remember("player", copy.player);
      copy.seats.forEach(keepSeat);
      remember("linked", codesOf(copy));
      if (copy.push) remember("push", true);
    }
    remember("cookie", []);
  }
  keepSending(
    () => ({ ...secrets(), push: recall("push", false) }),
    (body) => api("device/cookie", { body, method: "PUT" }),
  );
}

/** @param {{seats: {code: string}[]}} copy */
const codesOf = ({ seats }) => [...new Set(seats.map(({ code }) => code))];
