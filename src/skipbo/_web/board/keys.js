/** @type {Record<string, [number, number]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** By position, so that they lie side by side on every keyboard. @type {Record<string, string>} */
const PILES = { KeyS: "S", KeyQ: "D1", KeyW: "D2", KeyE: "D3", KeyR: "D4" };

/** What is printed on those keys, where the browser tells. @type {Map<string, string> | undefined} */
let printed;
/** @type {any} */ (navigator).keyboard?.getLayoutMap().then(
  (/** @type {Map<string, string>} */ map) => (printed = map),
  () => {},
);

/** The key that presses a pile now. @param {HTMLElement} pile @param {import("./input.js").Input} input */
export function keyOf(pile, input) {
  const code = Object.keys(PILES).find((code) => PILES[code] === pile.dataset.from);
  return code ? (printed?.get(code) ?? code[3]).toUpperCase() : numbered(input).indexOf(pile) + 1 || null;
}

/** @param {import("./input.js").Input} input */
const numbered = (input) => input.piles(input.selected ? ".building" : ".held");

/** Whether a key press is meant for something other than the game. @param {KeyboardEvent} event */
export const isForElsewhere = (event) =>
  event.ctrlKey ||
  event.metaKey ||
  event.altKey ||
  Boolean(document.querySelector("dialog[open]")) ||
  // The path, because the key may have closed the panel that it was pressed in.
  event
    .composedPath()
    .some((part) => part instanceof Element && part.matches("input, select, textarea, dialog, .dock"));

/** The digit on a key, on the number pad too. @param {KeyboardEvent} event */
export const digitOf = ({ code }) => /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1];

/** @param {HTMLElement} from @param {HTMLElement[]} piles @param {[number, number]} direction */
export function nearest(from, piles, [dx, dy]) {
  const origin = from.getBoundingClientRect();
  const costs = piles.map((pile) => {
    const rect = pile.getBoundingClientRect();
    const [x, y] = [rect.x - origin.x, rect.y - origin.y];
    const ahead = x * dx + y * dy;
    return ahead > 16 ? ahead + 3 * Math.abs(x * dy + y * dx) : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? piles[costs.indexOf(least)] : from;
}

/** @param {KeyboardEvent} event @param {import("./input.js").Input} input */
export function pressKey(event, input) {
  if (isForElsewhere(event)) return;
  const focused = input.piles(":focus")[0];
  const digit = Number(digitOf(event));
  if (event.key === "Escape") {
    input.selected?.focus();
    input.select(null);
  } else if (event.key in ARROWS) {
    const piles = input.piles(input.selected ? ".lit, .selected" : "");
    const start = input.selected ?? input.piles("[data-from]")[0] ?? piles[0];
    (focused ? nearest(focused, piles, ARROWS[event.key]) : start)?.focus();
  } else if (!event.repeat && (digit || event.code in PILES)) {
    const pile = digit ? numbered(input)[digit - 1] : input.piles(`[data-from=${PILES[event.code]}]`)[0];
    pile?.focus();
    pile?.click();
  } else return;
  event.preventDefault();
}
