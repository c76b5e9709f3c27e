// Requests and sockets, as ASGI events to and from the worker.
import { ROOT } from "../lib/api.js";

/** @typedef {Record<string, any>} AsgiEvent */

/** @param {Worker} worker */
export function callsTo(worker) {
  /** @type {Map<number, (event: AsgiEvent) => void>} */
  const listeners = new Map();
  let calls = 0;
  worker.addEventListener("message", ({ data }) => listeners.get(data.call)?.(data.event));

  /** @param {string} url @param {object} scope @param {AsgiEvent} first @param {(event: AsgiEvent) => void} listener */
  function open(url, scope, first, listener) {
    const { pathname, search } = new URL(url);
    const path = decodeURIComponent(pathname.slice(new URL(ROOT).pathname.length - 1));
    listeners.set(++calls, listener);
    worker.postMessage([calls, first, { ...scope, path, query_string: search.slice(1) }]);
    return calls;
  }

  /** @param {string} url @param {RequestInit} request @returns {Promise<Response>} */
  async function fetch(url, { method = "GET", headers: given, body: sent } = {}) {
    const body = new Uint8Array(await new Response(sent).arrayBuffer());
    const headers = [...new Headers({ ...given, "Content-Length": String(body.length) })];
    /** @type {ResponseInit} */
    const head = {};
    /** @type {BlobPart[]} */
    const pieces = [];
    const decode = (/** @type {Uint8Array} */ bytes) => new TextDecoder().decode(bytes);
    return new Promise((resolve) => {
      const call = open(url, { type: "http", method, headers }, { type: "http.request", body }, (event) => {
        if (event.status) {
          head.status = event.status;
          head.headers = event.headers.map((/** @type {Uint8Array[]} */ header) => header.map(decode));
        } else if (event.body.length) pieces.push(event.body);
        if (event.status || event.more_body) return;
        listeners.delete(call);
        resolve(new Response(pieces.length ? new Blob(pieces) : null, head));
      });
    });
  }

  /** As much of a WebSocket as a table's connection uses. */
  class Socket {
    readyState = 0;
    /** @type {(() => void) | null} */
    onopen = null;
    /** @type {((message: {data: string}) => void) | null} */
    onmessage = null;
    /** @type {((closing: AsgiEvent) => void) | null} */
    onclose = null;
    #call;

    /** @param {string} url */
    constructor(url) {
      this.#call = open(url, { type: "websocket" }, { type: "websocket.connect" }, (event) => {
        this.readyState = event.type === "websocket.close" ? WebSocket.CLOSED : WebSocket.OPEN;
        if (event.type === "websocket.accept") this.onopen?.();
        else if (event.type === "websocket.send") this.onmessage?.({ data: event.text });
        else this.onclose?.(event);
      });
    }

    /** @param {string} text */
    send(text) {
      worker.postMessage([this.#call, { type: "websocket.receive", text }]);
    }

    close() {
      this.readyState = WebSocket.CLOSED;
      listeners.delete(this.#call);
      worker.postMessage([this.#call, { type: "websocket.disconnect", code: 1000 }]);
    }
  }

  return { fetch, Socket };
}
