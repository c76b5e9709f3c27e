import { OFFLINE, transport } from "./calls.js";

const HEARTBEAT = 15000;
/** A server inside the page can be slow, but not cut off. */
const PATIENCE = OFFLINE ? 1e9 : 8000;
/** After a screen lock the socket is often dead without saying so. */
const PATIENCE_ON_WAKING = OFFLINE ? PATIENCE : 1000;
const FINAL = [4401, 4404, 4422, 4500];

/**
 * @typedef {object} Listener
 * @property {() => Record<string, string>} tokens by seat id
 * @property {(state: State, isFirst: boolean) => void} state
 * @property {() => void} [offline]
 * @property {(code: string) => void} [lost] with the refusal's code, for good
 */

/** A table's states as they come. It reconnects by itself. */
export class Feed {
  /** @type {ReturnType<Transport["follow"]> | undefined} */
  #socket;
  #failures = 0;
  #timer = 0;

  /** @param {string} code @param {Listener} listener @param {AbortSignal} signal */
  constructor(code, listener, signal) {
    this.code = code;
    this.listener = listener;
    this.signal = signal;
    const wake = () => {
      if (!document.hidden) this.refresh(PATIENCE_ON_WAKING);
      // So that the server notifies them. A phone may freeze the page now, so no answer is waited for.
      else if (this.#socket?.isOpen()) this.#socket.ping('{"hidden":true}');
    };
    for (const type of ["online", "visibilitychange"]) addEventListener(type, wake, { signal });
    addEventListener("offline", () => OFFLINE || this.#retry(), { signal });
    signal.addEventListener("abort", () => this.hangUp());
    this.connect();
  }

  /** Ask for the state again, and reconnect if no answer comes. */
  refresh(patience = PATIENCE) {
    if (this.signal.aborted) return;
    if (!this.#socket?.isOpen()) {
      this.listener.offline?.();
      return this.connect();
    }
    this.#socket.ping(JSON.stringify({ hidden: document.hidden }));
    this.#after(patience, () => this.#retry());
  }

  connect() {
    this.hangUp();
    if (this.signal.aborted) return;
    this.#after(PATIENCE, () => this.#retry());
    const [token = null, ...more] = Object.values(this.listener.tokens());
    let isFirst = true;
    const hello = () => JSON.stringify({ token, more, hidden: document.hidden });
    const onState = (/** @type {string} */ text) => {
      /** @type {State} */
      const state = JSON.parse(text);
      const tokens = this.listener.tokens();
      const isLost = state.seats.some((seat, at) => seat && seat.id in tokens && !state.held.includes(at));
      if (token && (isLost || state.seat === null)) return this.#giveUp("bad_token");
      this.#failures = 0;
      this.#after(HEARTBEAT, () => this.refresh());
      this.listener.state(state, isFirst);
      isFirst = false;
    };
    this.#socket = transport.follow(this.code, hello, onState, ({ code, reason }) =>
      FINAL.includes(code) ? this.#giveUp(reason) : this.#retry(),
    );
  }

  hangUp() {
    clearTimeout(this.#timer);
    this.#socket?.close();
  }

  /** @param {string} code */
  #giveUp(code) {
    this.hangUp();
    this.listener.lost?.(code);
  }

  #retry() {
    this.hangUp();
    this.listener.offline?.();
    // At random, so that a restarted server is not met by everyone at once.
    this.#after(Math.min(250 * 2 ** this.#failures++, 3000) * (1 + Math.random()), () => this.connect());
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
