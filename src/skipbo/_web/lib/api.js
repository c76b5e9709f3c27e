import { announce, h, pause } from "./dom.js";
import { playerKey, recall } from "./storage.js";
import { errorKey, t } from "./text.js";

// This file is served as {root}static/{build}/lib/api.js.
export const ROOT = new URL("../../../", import.meta.url).href;
export const BUILD = import.meta.url.split("/").at(-3);
/** Whether this is the static site, where the server runs inside the page and there is no second device. */
export const OFFLINE = "offline" in document.documentElement.dataset;

/**
 * @typedef {{token?: string, key: string, person?: string}} Client
 * @typedef {{method: string, path: string, body?: Blob | string, client: Client, signal: AbortSignal}} Call
 * @typedef {{isOpen(): boolean, ping(text: string): void, close(): void}} Feed
 * @typedef {object} Transport
 * @property {(call: Call) => Promise<{ok: boolean, answer: any}>} call
 * @property {(code: string, hello: () => string, onState: (text: string) => void, onClose: (why: {code: number, reason: string}) => void) => Feed} follow
 */

/** The way to the application. The static site puts its own here. @type {Transport} */
export const transport = {
  async call({ method, path, body, client: { token, key, person }, signal }) {
    const headers = new Headers({ "X-Player": key });
    if (person) headers.set("X-Person", person);
    if (token) headers.set("Authorization", `Bearer ${token}`);
    if (body) headers.set("Content-Type", "application/json");
    const response = await fetch(`${ROOT}api/${path}`, { method, headers, body, signal });
    const isJson = response.status !== 204 && response.headers.get("Content-Type")?.includes("json");
    return { ok: response.ok, answer: await (isJson ? response.json() : response.blob()) };
  },

  follow(code, hello, onState, onclose) {
    const socket = new WebSocket(`${ROOT.replace(/^http/, "ws")}api/tables/${code}/live`);
    socket.onopen = () => socket.send(hello());
    socket.onmessage = ({ data }) => onState(data);
    socket.onclose = onclose;
    return {
      isOpen: () => socket.readyState === WebSocket.OPEN,
      ping: (text) => socket.send(text),
      close: () => Object.assign(socket, { onclose: null, onmessage: null }).close(),
    };
  },
};

export class ApiError extends Error {
  /** @param {{code: string, message?: string, params?: Record<string, string | number>}} answer */
  constructor({ code, message, params = {} }) {
    super(message);
    this.code = code;
    this.params = params;
  }
}

/**
 * Call the server, for whoever is playing unless another `person` or `key` is named. With a body, the method is POST.
 * @param {string} path under /api/
 * @param {{body?: unknown, token?: string, method?: string, key?: string, person?: string | null, patience?: number}} options
 * @returns {Promise<any>} the JSON answer, or else a Blob
 */
export async function api(
  path,
  { body, token, method = body ? "POST" : "GET", key, person, patience = 20000 } = {},
) {
  const caller = person === undefined && !key ? recall("household", { current: "" }).current : person;
  const client = { key: key ?? playerKey(), ...(caller && { person: caller }), ...(token && { token }) };
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const limit = new AbortController();
  setTimeout(() => limit.abort(), patience);
  const { ok, answer } = await transport
    .call({ method, path, body: sent, client, signal: limit.signal })
    .catch(() => {
      throw new ApiError({ code: "offline" });
    });
  if (ok) return answer;
  if (answer.code === "person_gone") dispatchEvent(new Event(answer.code));
  throw new ApiError(answer.code ? answer : { code: "offline" });
}

/** @type {import("./types.js").Info | undefined} */
let info;

/** @returns {Promise<import("./types.js").Info>} */
export const serverInfo = async () => (info ??= await api("info"));

/** @param {unknown} error */
export function errorText(error) {
  if (!(error instanceof ApiError)) {
    recover(error);
    return t("app.error_offline");
  }
  const key = errorKey(error.code);
  return key ? t(key, error.params) : error.message || t("app.error_server_error");
}

/** Show a line for a few seconds, above any dialog. @param {string} text */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const line = h("p", { class: "toast", "aria-hidden": "true" }, text);
  ([...document.querySelectorAll("dialog")].at(-1) ?? document.body).append(line);
  announce(text);
  setTimeout(() => line.remove(), 5000);
}

/** Wrap what a control does, so that it runs once at a time and a failure is shown. @param {() => unknown} action */
export function attempt(action) {
  let running = false;
  return async () => {
    if (running) return;
    running = true;
    try {
      await action();
    } catch (error) {
      toast(errorText(error));
    }
    running = false;
  };
}

/** After an upgrade, load the new client: once for each build, so that it can never loop. @param {string} build */
export function adoptBuild(build) {
  if (build === BUILD || history.state?.build === build) return;
  history.replaceState({ ...history.state, build }, "");
  location.reload();
}

export async function serverIsBack() {
  do await pause(1000);
  while (!(await api("info").catch(() => null)));
}

/**
 * A module that failed to load, in an outage or after an upgrade, stays failed until the page is loaded
 * again. So reload as soon as the server answers, but at most once a minute.
 * @param {unknown} error
 */
export async function recover(error) {
  console.error(error);
  await serverIsBack();
  if (Date.now() - history.state?.recovered < 60000) return;
  history.replaceState({ ...history.state, recovered: Date.now() }, "");
  location.reload();
}
