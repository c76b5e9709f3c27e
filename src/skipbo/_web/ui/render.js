// The one renderer. h() describes an element, and render() changes the page to match, touching only what differs.
// So focus, typed text, open drop-downs, scroll positions and animations outlive every drawing.
import { redraw } from "../state/store.js";

/** @typedef {{props: Props, nodes: Map<unknown, ChildNode>, answers?: number}} Drawn */
/** @type {WeakMap<Node, Drawn>} */
const records = new WeakMap();
/** Controls whose handler is still running. @type {WeakSet<Element>} */
const busy = new WeakSet();
/** How many changes to fields have been dealt with. After each, all fields show the state again. */
let answers = 0;

/** Strings become text, never markup. @param {string} tag @param {Props} props @param {Child[]} children @returns {VNode} */
export const h = (tag, props = {}, ...children) => ({ tag, props, children });

/** @param {ParentNode} parent @param {Child[]} children */
export function render(parent, ...children) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  /** @type {(() => unknown)[]} */
  const hooks = [];
  patchChildren(parent, children, hooks);
  // Moving an element takes its focus away.
  if (document.activeElement === document.body && focused?.isConnected)
    focused.focus({ preventScroll: true });
  for (const hook of hooks) hook();
}

/** An element for code that keeps hold of it. @param {string} tag @param {Props} props @param {Child[]} children */
export function element(tag, props = {}, ...children) {
  const made = document.createElement(tag);
  patch(made, { tag, props, children }, []);
  return made;
}

/** @param {Element} element @param {string} name @param {unknown} value null or false removes it */
export function setAttribute(element, name, value) {
  if (value == null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : String(value));
}

/** @param {HTMLElement} element @param {Record<string, string | number>} values */
export function setVariables(element, values) {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, String(value));
}

/** @param {Node} node @returns {Drawn} */
const recordOf = (node) => records.get(node) ?? { props: {}, nodes: new Map() };

/** Children by identity. What is left out keeps its position, so the others stay who they are. @param {Child[]} children @param {Map<unknown, VNode | Element | string>} found */
function identify(children, found = new Map(), path = "") {
  for (const [index, child] of children.entries()) {
    if (Array.isArray(child)) identify(child, found, `${path}${index}.`);
    else if (child instanceof Element) found.set(child, child);
    else if (child) {
      const key =
        typeof child === "string" ? path + index : `${path}${child.props.key ?? index} ${child.tag}`;
      found.set(found.has(key) ? key + index : key, child);
    }
  }
  return found;
}

/** @param {ParentNode} parent @param {Child[]} children @param {(() => unknown)[]} hooks */
function patchChildren(parent, children, hooks) {
  const [record, wanted, nodes] = [recordOf(parent), identify(children), new Map()];
  for (const [key, node] of record.nodes) {
    if (wanted.has(key) || node.parentNode !== parent) continue;
    // Closing a dialog gives the focus back to what opened it.
    if (node instanceof HTMLDialogElement) Object.assign(node, { onclose: null }).close();
    node.remove();
  }
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = record.nodes.get(key) ?? create(child, parent);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof child === "string") {
      if (node.nodeValue !== child) node.nodeValue = child;
    } else if (!(child instanceof Element)) patch(/** @type {HTMLElement} */ (node), child, hooks);
    nodes.set(key, node);
  }
  records.set(parent, { ...record, nodes });
}

/** @param {VNode | Element | string} child @param {ParentNode} parent */
function create(child, parent) {
  if (child instanceof Element) return child;
  if (typeof child === "string") return new Text(child);
  return child.tag === "svg" || parent instanceof SVGElement
    ? document.createElementNS("http://www.w3.org/2000/svg", child.tag)
    : document.createElement(child.tag);
}

/** @param {any} element @param {VNode} vnode @param {(() => unknown)[]} hooks */
function patch(element, { tag, props, children }, hooks) {
  const isNew = !records.has(element);
  patchChildren(element, children, hooks);
  const record = recordOf(element);
  const { key, mounted, drawn, vars, ...rest } = props;
  const isAnswered = record.answers !== answers && element.type !== "text";
  for (const name in { ...record.props, ...rest }) {
    const [value, old] = [rest[name], record.props[name]];
    if (name.startsWith("on"))
      element[name] ??= (/** @type {Event} */ event) => void handle(element, name, event);
    else if (name === "checked" || (name === "value" && /input|select/.test(tag))) {
      if ((value !== old || isAnswered) && element[name] !== value) element[name] = value ?? "";
    } else if (value !== old) setAttribute(element, name, value);
  }
  if (vars) setVariables(element, vars);
  records.set(element, { ...record, props: rest, answers });
  for (const hook of [isNew && mounted, drawn]) if (hook) hooks.push(() => hook(element));
}

/** A press is dealt with once at a time, its failure is told, and the page is drawn again. @param {Element} element @param {string} name @param {Event} event */
async function handle(element, name, event) {
  const isPress = name === "onclick" || name === "onsubmit";
  if (name === "onsubmit") event.preventDefault();
  if (isPress && busy.has(element)) return;
  if (isPress) busy.add(element);
  try {
    const done = recordOf(element).props[/** @type {`on`} */ (name)]?.(event);
    redraw();
    await done;
  } catch (error) {
    dispatchEvent(new CustomEvent("failure", { detail: error }));
  }
  if (isPress) busy.delete(element);
  if (element.matches("input, select")) answers++;
  redraw();
}
