// Draws the store, and goes from screen to screen.
import { ApiError, api, BUILD, OFFLINE, pause, persist, ROOT } from "../api/calls.js";
import { settings } from "../state/storage.js";
import { app, closeDialogs, drawWith, Page, redraw, update } from "../state/store.js";
import { actions, button, icon, iconButton, lone, REACTION, toast } from "./elements.js";
import { h, render } from "./render.js";
import { asset, errorText, language, t } from "./text.js";

const root = /** @type {HTMLElement} */ (document.getElementById("screen"));
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** The address at which a dialog has added an entry to the history, for Back to use up. */
let spareEntry = history.state?.dialog && location.href;
/** The tap that opened a dialog can end on its backdrop, so only a tap that began there counts. @type {unknown} */
let pressed;
/** @type {Page<any> | null} */
let drawnPage;

/** Let Back close what has just opened. */
export function catchBack() {
  if (!spareEntry) history.pushState({ ...history.state, dialog: true }, "");
  spareEntry = location.href;
}

/** Escape, Back, its close button and a tap outside all close it. @param {Dialog} dialog @param {Child[]} top */
const frame = ({ key, title, kind, body, close }, [toast, notices]) =>
  h(
    "dialog",
    {
      key,
      class: kind,
      "aria-label": title,
      onclose: () => close(),
      onclick: ({ target, currentTarget }) => target === currentTarget && pressed === target && close(),
      mounted(dialog) {
        dialog.showModal();
        catchBack();
      },
    },
    h(
      "div",
      { class: "dialog-head" },
      h("h2", {}, title),
      toast,
      iconButton("close", t("app.close"), () => close()),
    ),
    notices,
    h("div", { class: "dialog-body", tabindex: 0 }, body),
  );

function draw() {
  const { page } = app;
  const html = document.documentElement;
  const theme = settings.theme === "auto" ? (prefersDark.matches ? "dark" : "light") : settings.theme;
  // Setting either, even to what it is, makes the browser work out every style again.
  if (html.lang !== language) html.lang = language;
  if (html.dataset.theme !== theme) html.dataset.theme = theme;
  html.classList.toggle("large", settings.large);
  if (!page || !root.isConnected) return;
  if (page !== drawnPage) {
    render(root);
    scrollTo(0, 0);
    drawnPage = page;
  }
  const view = page.view(page);
  /** @type {Scene} */
  const { body, title = "skipbo", dialog, notices } = "body" in view ? view : { body: view };
  if (document.title !== title) document.title = title;
  const dialogs = [...(dialog ? [dialog] : []), ...app.dialogs.map(({ view }) => view())];
  // Nothing outside an open dialog can be seen well or pressed, so these go inside the top one.
  const top = [
    app.toast && h("p", { key: app.toast, class: "toast", "aria-hidden": "true" }, app.toast),
    notices && h("div", { class: "notices", role: "status" }, notices),
  ];
  render(
    root,
    !dialogs.length && top,
    body,
    dialogs.map((each) => frame(each, each === dialogs.at(-1) ? top : [])),
  );
}

/** @typedef {{open(signal: AbortSignal, match: string[]): unknown}} Screen */
/** @type {[RegExp, () => Promise<Screen>][]} */
let routes = [];
let visit = new AbortController();
/** Whether this page lacks files that it can no longer get, so that the next screen needs a new one. */
let isOutdated = false;

/** An upgrade never reloads the page under the player: it comes with the next screen. @param {string} build */
export function noteBuild(build) {
  isOutdated ||= build !== BUILD;
}

/** @type {Map<string, Promise<unknown>>} */
const styles = new Map();

/** @param {string} sheet */
function addStyles(sheet) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: asset(sheet) });
  styles.set(
    sheet,
    new Promise((onload, onerror) => document.head.append(Object.assign(link, { onload, onerror }))),
  );
  return styles.get(sheet);
}

/** A module with its styles and text. @template Module @param {Promise<Module>} importing @param {string[]} sheets @param {Promise<unknown>} [text] */
export async function load(importing, sheets, text) {
  const styling = OFFLINE ? [] : sheets.map((sheet) => styles.get(sheet) ?? addStyles(sheet));
  const [module] = await Promise.all([importing, text, ...styling]).catch((error) => {
    // A module that has failed stays failed for as long as the page lives.
    console.error(error);
    isOutdated = true;
    throw new ApiError({ code: "offline" });
  });
  return module;
}

/** Go to a screen. @param {string} path from the site's root, such as "t/KM4TXA" */
export function navigate(path) {
  history[spareEntry === location.href ? "replaceState" : "pushState"](null, "", ROOT + path);
  spareEntry = "";
  update({ toast: "" });
  return route();
}

export const homeButton = () => iconButton("home", t("app.home"), () => navigate(""));

export const devicesButton = () =>
  button(t("offline.devices"), () => navigate("p/devices"), { icon: "link" });

/** The family's own server, if the static site was built with one. */
export function serverLink(href = document.body.dataset.server) {
  return href && h("a", { class: "button", href }, icon("link"), t("offline.server"));
}

/** Open the screen for the address, afresh. */
export async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  closeDialogs();
  const path = location.pathname.slice(new URL(ROOT).pathname.length);
  dispatchEvent(new CustomEvent("route", { detail: path }));
  const [pattern, loadScreen] = routes.find(([pattern]) => pattern.test(path)) ?? routes[0];
  try {
    // Only from a server that answers, and at most once a minute for an address, so that it can never loop.
    if (isOutdated && !(Date.now() - history.state?.loaded < 60000)) {
      await api("GET info");
      if (signal.aborted) return;
      history.replaceState({ ...history.state, loaded: Date.now() }, "");
      return location.reload();
    }
    const screen = await loadScreen();
    if (!signal.aborted) await screen.open(signal, pattern.exec(path) ?? []);
  } catch (error) {
    showFailure(error, signal);
  }
}

/** Replace the screen with what went wrong and a way on. @param {any} error @param {AbortSignal} signal */
export async function showFailure(error, signal) {
  if (signal.aborted) return;
  closeDialogs();
  const words = errorText(error);
  const home = button(t("app.home"), () => navigate(""), { kind: "primary" });
  const retry = button(t("app.retry"), () => {
    history.replaceState({ ...history.state, loaded: undefined }, "");
    return route();
  });
  const other = OFFLINE && error.code === "no_such_table" ? devicesButton() : retry;
  new Page(signal, null).show(() => lone(h("h1", {}, words), actions(home, other)));
  if (error.code !== "offline") return;
  await pause(1000);
  await persist(() => api("GET info")).catch(() => {});
  if (!signal.aborted) route();
}

/** A click by key has no `detail`, and no place. @param {MouseEvent} press @param {MouseEvent} last */
const isRepeat = (press, last) =>
  press.timeStamp - last.timeStamp < REACTION &&
  (press.detail && last.detail
    ? Math.hypot(press.x - last.x, press.y - last.y) < 24
    : press.detail === last.detail);

/** The second half of a double tap, click or Enter acts on the same control as the first, or on none. */
function ignoreStrayInput() {
  /** @type {{control: Element, press: MouseEvent} | null} */
  let last = null;
  /** @param {MouseEvent} press */
  function onClick(press) {
    const target = /** @type {Element} */ (press.target);
    const control = target.closest("label") ?? target.closest("button, a, summary, dialog");
    if (!press.isTrusted || !control) return;
    const again = last && (press.detail > 1 || isRepeat(press, last.press));
    // Piles stay where they are, and a quick player goes from one to the next.
    if (
      again &&
      last?.control !== control &&
      ![control, last?.control].every((each) => each?.matches(".pile"))
    ) {
      press.preventDefault();
      press.stopPropagation();
    } else last = { control, press };
  }
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    // An input method's keys do nothing else. Safari has ended the composition by now, and tells it by 229.
    if (event.isComposing || event.keyCode === 229) {
      event.stopPropagation();
      if (event.key === "Escape") event.preventDefault();
    } else if (event.key === "Enter" && event.repeat) event.preventDefault();
    else if (event.key !== "Enter" && event.key !== " ") last = null;
  }
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
  // A dragged card's press is no click, but WebKit counts it as the first of a double one.
  addEventListener("gotpointercapture", ({ target }) => {
    if (/** @type {Element} */ (target).matches("skipbo-board")) last = null;
  });
}

/** @param {typeof routes} list */
export function start(list) {
  routes = list;
  addEventListener("popstate", () => {
    const [isSpare, open] = [spareEntry === location.href, root.querySelectorAll("dialog")];
    const dockCloser = /** @type {HTMLElement | null} */ (root.querySelector(".dock button"));
    spareEntry = "";
    if (!isSpare) route();
    else if (open.length) for (const dialog of open) dialog.close();
    else if (dockCloser) dockCloser.click();
    else history.back();
  });
  addEventListener("pointerdown", ({ target }) => {
    pressed = target;
  });
  addEventListener("failure", (event) => toast(errorText(/** @type {CustomEvent} */ (event).detail)));
  addEventListener("storage", redraw);
  prefersDark.addEventListener("change", redraw);
  ignoreStrayInput();
  return route();
}

drawWith(draw);
draw();
