import { ApiError, errorText, ROOT, serverIsBack } from "./api.js";
import { closeDialogs, takeSpareEntry } from "./dialog.js";
import { button, fill, h, ignoreStrayPresses } from "./dom.js";
import { load } from "./load.js";
import { t } from "./text.js";

/** @typedef {{show(root: HTMLElement, match: string[], signal: AbortSignal): unknown}} Screen */

/** @type {[RegExp, () => Promise<Screen>][]} */
let routes = [];
let visit = new AbortController();
const root = /** @type {HTMLElement} */ (document.getElementById("screen"));

/** @param {typeof routes} list */
export function addRoutes(list) {
  routes = list;
  addEventListener("popstate", () => {
    if (!takeSpareEntry()) route();
    else if (document.querySelector("dialog[open]")) closeDialogs();
    else history.back();
  });
  ignoreStrayPresses();
  return route();
}

/** Go to a screen. @param {string} path from the site's root, such as "t/KM4TXA" */
export function navigate(path) {
  history[takeSpareEntry() ? "replaceState" : "pushState"](null, "", ROOT + path);
  return route();
}

/** Show the screen for the address, afresh. */
export async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  closeDialogs();
  document.title = "skipbo";
  const path = location.pathname.slice(new URL(ROOT).pathname.length);
  dispatchEvent(new CustomEvent("route", { detail: path }));
  const [pattern, importScreen] = routes.find(([pattern]) => pattern.test(path)) ?? routes[0];
  try {
    const screen = await load(importScreen());
    if (!signal.aborted) await screen.show(root, pattern.exec(path) ?? [], signal);
    scrollTo(0, 0);
  } catch (error) {
    if (!signal.aborted) showFailure(error);
  }
}

/** Replace the screen with what went wrong and a way on. @param {unknown} error */
export function showFailure(error) {
  const { signal } = visit;
  if (error instanceof ApiError && error.code === "offline")
    serverIsBack().then(() => (signal.aborted ? undefined : route()));
  closeDialogs();
  const ways = [
    button(t("app.home"), () => navigate(""), { kind: "primary" }),
    button(t("app.retry"), () => location.reload()),
  ];
  fill(
    root,
    h(
      "main",
      { class: "sheet lone" },
      h("h1", {}, errorText(error)),
      h("div", { class: "actions" }, ...ways),
    ),
  );
}
