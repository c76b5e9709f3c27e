/** @typedef {Node | string | null | undefined | false} Child */

/** The address of one of the client's own files, such as "art/icons.svg". @param {string} path */
export const asset = (path) => new URL(`../${path}`, import.meta.url).href;

/**
 * Make an element. Strings become text, never markup. `on…` attributes are listeners.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else setAttribute(element, name, value);
  }
  return fill(element, ...children);
}

/** @param {Element} element @param {string} name @param {unknown} value null or false removes it */
export function setAttribute(element, name, value) {
  if (value == null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : String(value));
}

/** @template {Element} E @param {E} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
  return element;
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fill an element only if what it shows has changed, which keeps focus, drags and animations alive.
 * @param {Element} element @param {unknown} shows @param {() => Child[]} make
 */
export function refill(element, shows, make) {
  const key = JSON.stringify(shows);
  if (drawn.get(element) === key) return;
  drawn.set(element, key);
  fill(element, ...make());
}

/** @param {HTMLElement} element @param {Record<string, string | number>} values */
export function setVariables(element, values) {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, String(value));
  return element;
}

/** @param {string} name a symbol in art/icons.svg */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  const use = svg.appendChild(document.createElementNS(namespace, "use"));
  use.setAttribute("href", `${asset("art/icons.svg")}#${name}`);
  return svg;
}

/** @param {string} label @param {() => unknown} onclick @param {{kind?: string, icon?: string}} look */
export const button = (label, onclick, look = {}) =>
  h(
    "button",
    { type: "button", class: `button ${look.kind ?? ""}`, onclick },
    look.icon && icon(look.icon),
    label,
  );

/** @param {string} name @param {string} label @param {() => unknown} onclick */
export const iconButton = (name, label, onclick) =>
  h(
    "button",
    { type: "button", class: "icon-button", "aria-label": label, title: label, onclick },
    icon(name),
  );

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Say something to screen readers. @param {string} text */
export function announce(text) {
  const region = document.getElementById("announcer");
  region?.append(h("p", {}, text));
  if (region && region.childElementCount > 20) region.firstElementChild?.remove();
}

/** Milliseconds within which a press cannot be an answer to what the screen has just shown. */
const REACTION = 400;

/** Keep presses off controls that have just come or moved by themselves. @param {HTMLElement} element */
export function holdOff(element) {
  clearTimeout(Number(element.dataset.heldOff));
  element.style.pointerEvents = "none";
  element.dataset.heldOff = String(
    setTimeout(() => element.style.removeProperty("pointer-events"), REACTION),
  );
}

/** A click by key has no `detail`, and no place. @param {MouseEvent} press @param {MouseEvent} last */
const isRepeat = (press, last) =>
  press.timeStamp - last.timeStamp < REACTION &&
  (press.detail && last.detail
    ? Math.hypot(press.x - last.x, press.y - last.y) < 24
    : press.detail === last.detail);

/** The second half of a double tap, click or Enter acts on the same control as the first, or on none. */
export function ignoreStrayPresses() {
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
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    else if (event.key !== "Enter" && event.key !== " ") last = null;
  }
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
  // A dragged card's press is no click, but WebKit counts it as the first of a double one.
  addEventListener("gotpointercapture", ({ target }) => {
    if (/** @type {Element} */ (target).matches("skipbo-board")) last = null;
  });
}
