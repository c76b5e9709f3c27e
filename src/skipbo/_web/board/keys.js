/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** By position, so that they lie side by side on every keyboard. @type {Record<string, string>} */
const PILES = { KeyS: "S", KeyQ: "D1", KeyW: "D2", KeyE: "D3", KeyR: "D4" };

/** Whether a key press is meant for something other than the game. @param {KeyboardEvent} event */
export const isForElsewhere = (event) =>
  event.ctrlKey ||
  event.metaKey ||
  event.altKey ||
  Boolean(/** @type {Element} */ (event.target).closest("input, select, textarea, dialog"));

/** @param {HTMLElement} from @param {HTMLElement[]} piles @param {[number, number]} direction */
function nearest(from, piles, [dx, dy]) {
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
  const digit = Number(/^(?:Digit|Numpad)([1-5])$/.exec(event.code)?.[1]);
  if (event.key === "Escape") {
    input.selected?.focus();
    input.select(null);
  } else if (focused && event.key in ARROWS) {
    nearest(focused, input.piles(input.selected ? ".lit, .selected" : ""), ARROWS[event.key]).focus();
  } else if (!event.repeat && (digit || event.code in PILES)) {
    const numbered = input.piles(input.selected ? ".building" : ".held")[digit - 1];
    const pile = digit ? numbered : input.piles(`[data-from=${PILES[event.code]}]`)[0];
    pile?.focus();
    pile?.click();
  } else return;
  event.preventDefault();
}
