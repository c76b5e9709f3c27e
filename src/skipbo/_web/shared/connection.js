/** @import { State } from "../lib/types.js" */
import { ApiError, adoptBuild, api, OFFLINE, transport } from "../lib/api.js";
import { heldSeats, keepSeat, remember } from "../lib/storage.js";
import { shownName, soloName } from "../lib/text.js";

const HEARTBEAT = 15000;
/** A server inside the page can be slow, but not cut off. */
const PATIENCE = OFFLINE ? 1e9 : 8000;
/** After a screen lock the socket is often dead without saying so. */
const PATIENCE_ON_WAKING = OFFLINE ? PATIENCE : 1000;
const FINAL = [4401, 4404, 4422, 4500];

/**
 * A table's live state, which reconnects by itself. Events, with their `detail`: "state" (never older
 * than the last), "said" (a chat line), "status" (see `online`), "joined" (on each connection), "lost" (an error).
 */
export class Connection extends EventTarget {
  online = true;
  /** The newest state. @type {State | undefined} */
  state;
  /** Seats that this device can take back. @type {import("../lib/types.js").HeldSeats["given_away"]} */
  givenAway = [];
  /** @type {import("../lib/api.js").Feed | undefined} */
  #feed;
  #failures = 0;
  #timer = 0;
  #signal;

  /** @param {string} code @param {Record<string, string>} tokens by seat id @param {AbortSignal} signal */
  constructor(code, tokens, signal) {
    super();
    this.code = code;
    this.tokens = tokens;
    this.#signal = signal;
    const wake = () => {
      if (!document.hidden) this.refresh(PATIENCE_ON_WAKING);
      // So that the server notifies them. A phone may freeze the page now, so no answer is waited for.
      else if (this.#feed?.isOpen()) this.#feed.ping('{"hidden":true}');
    };
    addEventListener("online", wake, { signal });
    addEventListener("offline", () => OFFLINE || this.#retry(), { signal });
    document.addEventListener("visibilitychange", wake, { signal });
    signal.addEventListener("abort", () => this.#hangUp());
    this.#connect();
  }

  /** Listen for one of the events above. @param {string} type @param {(detail: any) => unknown} listener @param {AbortSignal} [signal] */
  on(type, listener, signal) {
    this.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });
  }

  /** The seats that this device plays. */
  get held() {
    const { seats = [], seat = null } = this.state ?? {};
    const all = seats.flatMap((other, index) =>
      seat !== null && other && other.id in this.tokens ? index : [],
    );
    const staying = all.filter((index) => !seats[index]?.left);
    return staying.length ? staying : all;
  }

  get isHost() {
    return this.held.includes(this.state?.host ?? -1);
  }

  /** Call one of the table's routes. @param {string} path such as "/moves" @param {unknown} [body] @param {{seat?: number | null, method?: string}} options */
  async request(path, body, { seat = this.state?.seat, method } = {}) {
    const token = this.tokens[this.state?.seats[seat ?? -1]?.id ?? ""];
    const answer = await api(`tables/${this.code}${path}`, { body, token, method });
    if (answer.phase && answer.version > (this.state?.version ?? 0)) this.#accept(answer);
    return answer;
  }

  /** Give up a seat. With the last one the socket goes first, or it would report the seat as lost. @param {number} seat */
  async leave(seat) {
    if (this.held.length === 1) this.#hangUp();
    await this.request("/leave", {}, { seat }).catch((error) => {
      this.#connect();
      throw error;
    });
  }

  /** Play one more seat from this device. @param {{code: string, id: string, token: string}} seat */
  add(seat) {
    keepSeat(seat);
    this.tokens[seat.id] = seat.token;
    this.#connect();
  }

  /** Drop the tokens of seats that are gone. @param {string[]} ids */
  forget(ids) {
    for (const id of ids) {
      const { [id]: stored, ...others } = heldSeats(this.code);
      if (stored && stored === this.tokens[id]) remember(`seats.${this.code}`, others);
      delete this.tokens[id];
    }
  }

  /** Ask for the state again, and reconnect if no answer comes. */
  refresh(patience = PATIENCE) {
    if (!this.#feed?.isOpen()) {
      this.#setOnline(!this.state);
      return this.#connect();
    }
    this.#feed.ping(JSON.stringify({ hidden: document.hidden }));
    this.#after(patience, () => this.#retry());
  }

  #connect() {
    this.#hangUp();
    if (this.#signal.aborted) return;
    this.#after(PATIENCE, () => this.#retry());
    const [token = null, ...more] = Object.values(this.tokens);
    let first = true;
    const hello = () => JSON.stringify({ token, more, hidden: document.hidden });
    const onState = (/** @type {string} */ data) => {
      /** @type {State} */
      const state = JSON.parse(data);
      adoptBuild(state.build);
      const isLost = state.seats.some(
        (seat, at) => seat && seat.id in this.tokens && !state.held.includes(at),
      );
      if (token && (isLost || state.seat === null)) return this.#giveUp("bad_token");
      this.#failures = 0;
      this.#after(HEARTBEAT, () => this.refresh());
      this.#setOnline(true);
      // A server restored from a backup may be behind this page, and it is right.
      if (first || state.version >= (this.state?.version ?? 0)) this.#accept(state);
      if (state.said) this.#emit("said", state.said);
      if (first) this.#emit("joined");
      first = false;
    };
    this.#feed = transport.follow(this.code, hello, onState, ({ code, reason }) =>
      FINAL.includes(code) ? this.#giveUp(reason) : this.#retry(),
    );
  }

  /** @param {string} code */
  #giveUp(code) {
    this.#hangUp();
    this.#emit("lost", new ApiError({ code }));
  }

  #retry() {
    this.#hangUp();
    this.#setOnline(false);
    // At random, so that a restarted server is not met by everyone at once.
    this.#after(Math.min(250 * 2 ** this.#failures++, 3000) * (1 + Math.random()), () => this.#connect());
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#feed?.close();
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }

  /** @param {State} state */
  #accept(state) {
    for (const seat of state.seats)
      if (seat && !seat.bot) seat.name = (state.solo ? soloName : shownName)(seat.name);
    const ids = (/** @type {State | undefined} */ of) => of?.seats.flatMap((seat) => seat?.id ?? []) ?? [];
    this.forget(ids(this.state).filter((id) => !ids(state).includes(id)));
    this.state = state;
    this.#emit("state", state);
  }

  /** @param {boolean} online */
  #setOnline(online) {
    if (online === this.online) return;
    this.online = online;
    this.#emit("status");
  }

  /** @param {string} type @param {unknown} [detail] */
  #emit(type, detail) {
    // An answer may come after the player has gone to another screen.
    if (!this.#signal.aborted) this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
