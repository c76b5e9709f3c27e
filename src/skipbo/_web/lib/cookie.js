// Safari drops a site's storage after seven days without a visit, but not a cookie that the server has set.
import { api } from "./api.js";
import { heldSeats, keepSeat, recall, remember } from "./storage.js";

/** The player key, and the seats that it does not bring back: those that came by link, and guests'. */
export function secrets() {
  const here = location.pathname.split("/").at(-1)?.toUpperCase() ?? "";
  const guests = Object.keys(heldSeats(here)).length > 1 ? [here] : [];
  const codes = [...new Set([...guests, ...recall("linked", []), ...recall("cookie", [])])];
  const seats = codes.flatMap((code) =>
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
  for (const key of ["player", "linked"]) addEventListener(`stored:${key}`, check);
  check();
}

/** Fill empty storage from the cookie. Until that has been tried with success, the cookie is left as it is. */
export async function keepCookie() {
  if (!recall("cookie", null)) {
    const copy = await api("device/cookie", { headers: { "X-Player": "-" } });
    if (copy) {
      remember("player", copy.player);
      copy.seats.forEach(keepSeat);
      remember("linked", codesOf(copy));
      if (copy.sharing) remember("profile", { puzzles: {} });
    }
    remember("cookie", []);
  }
  keepSending(
    () => ({ ...secrets(), sharing: Boolean(recall("profile", null)) }),
    (body) => {
      remember("cookie", codesOf(body));
      return api("device/cookie", { body, method: "PUT" });
    },
  );
}

/** @param {{seats: {code: string}[]}} copy */
const codesOf = ({ seats }) => [...new Set(seats.map(({ code }) => code))];
