// The page /t/{code}: the invitation, the lobby or the table, whichever is due.
/** @import { Dealt, State } from "./lib/types.js" */

import { ApiError, api, errorText, recover, toast } from "./lib/api.js";
import { closeDialogs } from "./lib/dialog.js";
import { fill, h } from "./lib/dom.js";
import { load } from "./lib/load.js";
import { route, showFailure } from "./lib/router.js";
import { heldSeats, keepSeat, recall, remember, unlink } from "./lib/storage.js";
import { t } from "./lib/text.js";
import { Table } from "./screens/table/table.js";
import { Connection } from "./shared/connection.js";

/** Take a seat's token out of the address, so that sharing the address never shares the seat. @param {string} code */
async function openSeatLink(code) {
  const token = location.hash.slice(1) || history.state?.link;
  if (!token) return;
  history.replaceState({ link: token }, "", location.pathname);
  try {
    /** @type {State} */
    const { seats, seat } = await api(`tables/${code}`, { token });
    const id = seats[seat ?? -1]?.id ?? "";
    // If the device has another seat here, the link's seat belongs to this tab alone.
    const others = Object.keys(heldSeats(code)).some((held) => held !== id);
    history.replaceState(others ? { tokens: { [id]: token } } : null, "");
    if (others) return;
    keepSeat({ code, id, token });
    remember("linked", [...new Set([code, ...recall("linked", [])])].slice(0, 10));
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "bad_token")) throw error;
    history.replaceState(null, "");
    toast(errorText(error));
  }
}

/** Ask the server which seats this device has here, and keep their tokens. @param {string} code */
async function seatsAt(code) {
  if (history.state?.tokens) return { tokens: history.state.tokens, givenAway: [], people: [] };
  const had = Object.values(heldSeats(code));
  /** @type {import("./lib/types.js").HeldSeats} */
  const { seats, given_away } = await api(`tables/${code}/seats`, {
    token: had[0],
    body: { tokens: had },
    person: null,
  });
  /** @param {typeof seats} some */
  const byId = (some) => Object.fromEntries(some.map(({ id, token }) => [id, token]));
  const all = [...seats, ...given_away];
  remember(`seats.${code}`, all.length ? byId(all) : null);
  if (all.every(({ person }) => person)) unlink(code);
  return { tokens: byId(seats), givenAway: given_away, people: seats.map(({ person }) => person) };
}

/** Start again with the seats that are left. @param {Connection} connection */
function loseSeat({ tokens }) {
  history.replaceState(null, "");
  toast(t(Object.keys(tokens).length > 1 ? "table.one_seat_lost" : "table.seat_lost"));
  route();
}

/** @type {import("./lib/router.js").Screen["show"]} */
export async function show(root, [, typed], signal) {
  const code = typed.toUpperCase();
  await openSeatLink(code);
  const { tokens, givenAway, people } = await seatsAt(code);
  const { current } = recall("household", { current: "" });
  if (current && people.length && people.every((person) => person && person !== current)) {
    const { askToBe } = await load(import("./shared/people.js"));
    if (await askToBe(root, people, signal)) return;
  }
  if (signal.aborted) return;
  const seated = Object.keys(tokens).length + givenAway.length > 0;
  if (!seated && !history.state?.watching) {
    const { invite } = await load(import("./screens/lobby/invitation.js"));
    if (await invite(root, code, signal)) return;
  }

  const connection = new Connection(code, tokens, signal);
  connection.givenAway = givenAway;
  /** @type {{receive(state: State): void} | undefined} */
  let scene;
  let stage = new AbortController();
  /** @type {boolean | undefined} */
  let dealt;
  signal.addEventListener("abort", () => stage.abort());

  connection.on(
    "status",
    () => scene || fill(root, h("main", { class: "sheet lone" }, h("h1", {}, t("app.reconnecting")))),
  );
  connection.on("lost", (error) => (error.code === "bad_token" ? loseSeat(connection) : showFailure(error)));
  let alone = true;
  connection.on("state", async (/** @type {State} */ state) => {
    if (alone && !state.solo) {
      alone = false;
      load(import("./shared/notices.js")).then(
        ({ showNotices }) => signal.aborted || showNotices(connection, signal),
        recover,
      );
    }
    if (dealt === Boolean(state.view)) return scene?.receive(state);
    dealt = Boolean(state.view);
    closeDialogs();
    stage.abort();
    stage = new AbortController();
    const { signal: staged } = stage;
    scene = dealt ? new Table(root, connection, /** @type {Dealt} */ (state), staged) : undefined;
    if (dealt) return;
    try {
      const lobby = await (await load(import("./screens/lobby/lobby.js"))).Lobby.open(
        root,
        connection,
        staged,
      );
      if (!staged.aborted) scene = lobby;
    } catch (error) {
      if (!staged.aborted) showFailure(error);
    }
  });
}
