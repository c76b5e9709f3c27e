/** @import { State } from "../lib/types.js" */
import { ApiError, adoptBuild, api, ROOT } from "../lib/api.js";

const HEARTBEAT = 15000;
const PATIENCE = 8000;
const FINAL = [4401, 4404, 4422, 4500];

/**
 * A table's live state, which reconnects by itself. Events, with their `detail`: "state" (never older
 * than the last), "said" (a chat line), "status" (see `online`), "joined" (on each connection), "lost" (an error).
 */
export class Connection extends EventTarget {
  online = true;
  /** The newest state. @type {State | undefined} */
  state;
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #timer = 0;
  #signal;

  /** @param {string} code @param {Record<string, string>} tokens by seat id @param {AbortSignal} signal */
  constructor(code, tokens, signal) {
    super();
    this.code = code;
    this.tokens = tokens;
    this.#signal = signal;
    const wake = () => document.hidden || this.refresh();
    addEventListener("online", wake, { signal });
    addEventListener("offline", () => this.#retry(), { signal });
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
    return seat === null
      ? []
      : seats.flatMap((other, index) => (other && other.id in this.tokens ? index : []));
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

  /** Give up this device's seats. The socket goes first, since an open one would keep them. */
  async leave() {
    const tokens = Object.values(this.tokens);
    this.#hangUp();
    try {
      for (const token of tokens) await api(`tables/${this.code}/leave`, { token, body: {} });
    } catch (error) {
      this.#connect();
      throw error;
    }
  }

  /** Ask for the state again, and reconnect if no answer comes. */
  refresh() {
    if (this.#socket?.readyState !== WebSocket.OPEN) return this.#connect();
    this.#socket.send("{}");
    this.#after(PATIENCE, () => this.#retry());
  }

  #connect() {
    this.#hangUp();
    if (this.#signal.aborted) return;
    const socket = new WebSocket(`${ROOT.replace(/^http/, "ws")}api/tables/${this.code}/live`);
    this.#socket = socket;
    this.#after(PATIENCE, () => this.#retry());
    const [token = null, ...more] = Object.values(this.tokens);
    let first = true;
    socket.onopen = () => socket.send(JSON.stringify({ token, more }));
    socket.onmessage = ({ data }) => {
      /** @type {State} */
      const state = JSON.parse(data);
      adoptBuild(state.build);
      if (token && state.seat === null) return this.#giveUp("bad_token");
      this.#failures = 0;
      this.#after(HEARTBEAT, () => this.refresh());
      this.#setOnline(true);
      // A server restored from a backup may be behind this page, and it is right.
      if (first || state.version >= (this.state?.version ?? 0)) this.#accept(state);
      if (state.said) this.#emit("said", state.said);
      if (first) this.#emit("joined");
      first = false;
    };
    socket.onclose = ({ code, reason }) => (FINAL.includes(code) ? this.#giveUp(reason) : this.#retry());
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
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }

  /** @param {State} state */
  #accept(state) {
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
