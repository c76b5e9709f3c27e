import { announce, h, pause } from "./dom.js";
import { playerKey, recall } from "./storage.js";
import { errorKey, t } from "./text.js";

// This file is served as {root}static/{build}/lib/api.js.
export const ROOT = new URL("../../../", import.meta.url).href;
export const BUILD = import.meta.url.split("/").at(-3);
/** Whether this is the static site, where the server runs inside the page and there is no second device. */
export const OFFLINE = "offline" in document.documentElement.dataset;
/** The way to the server. The static site puts its own here. */
export const transport = { fetch: fetch.bind(window), WebSocket };

export class ApiError extends Error {
  /** @param {{code: string, message?: string, params?: Record<string, string | number>}} answer */
  constructor({ code, message, params = {} }) {
    super(message);
    this.code = code;
    this.params = params;
  }
}

/**
 * Call the server, for whoever is playing unless another `person` is named. With a body, the method is POST.
 * @param {string} path under /api/
 * @param {{body?: unknown, token?: string, method?: string, headers?: Record<string, string>, person?: string | null, patience?: number}} options
 * @returns {Promise<any>} the JSON answer, or else a Blob
 */
export async function api(
  path,
  { body, token, method = body ? "POST" : "GET", headers = {}, person, patience = 20000 } = {},
) {
  const caller =
    person === undefined && !headers["X-Player"] ? recall("household", { current: "" }).current : person;
  if (caller) headers["X-Person"] = caller;
  headers["X-Player"] ??= playerKey();
  if (token) headers.Authorization = `Bearer ${token}`;
  if (body) headers["Content-Type"] = "application/json";
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const limit = new AbortController();
  setTimeout(() => limit.abort(), patience);
  const request = { method, headers, body: sent, signal: limit.signal };
  let response, answer;
  try {
    response = await transport.fetch(`${ROOT}api/${path}`, request);
    answer = await (response.status !== 204 && response.headers.get("Content-Type")?.includes("json")
      ? response.json()
      : response.blob());
  } catch {
    throw new ApiError({ code: "offline" });
  }
  if (response.ok) return answer;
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
