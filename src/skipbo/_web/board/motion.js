// Cards are drawn where they belong first, and only then glide in from where they were.
import { pace } from "../state/storage.js";

export const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** How long a card glides, in milliseconds. */
export const flight = () => (calm.matches || document.hidden ? 0 : pace().glide);

/** @param {Element | null | undefined} card @param {Keyframe[]} frames @param {KeyframeAnimationOptions} options */
async function run(card, frames, options = {}) {
  const duration = flight();
  if (!card || !duration) return;
  const animation = card.animate(frames, {
    duration,
    easing: "cubic-bezier(.3,.1,.2,1)",
    fill: "backwards",
    ...options,
  });
  // A tab that is hidden meanwhile stops its animations, but not its timers.
  await new Promise((resolve) => {
    animation.onfinish = resolve;
    setTimeout(resolve, duration + (options.delay ?? 0) + 50);
  });
}

/** The frame in which `card` seems to lie at `rect`. @param {Element} card @param {DOMRect} rect */
function at(card, rect) {
  const here = card.getBoundingClientRect();
  const x = rect.x + rect.width / 2 - here.x - here.width / 2;
  const y = rect.y + rect.height / 2 - here.y - here.height / 2;
  return { ...HOME, transform: `translate(${x}px,${y}px) scale(${rect.width / here.width || 1})` };
}

// A tile's discards show only in flight.
const HOME = { transform: "none", zIndex: 9, visibility: "visible" };

/** @param {Element | undefined} card @param {DOMRect | undefined} from @param {number} order its place in a deal */
export const glide = async (card, from, order = 0) =>
  card && from && run(card, [at(card, from), HOME], { delay: (order * pace().glide) / 5 });

/** @param {Element} card @param {DOMRect} to */
export const sweep = (card, to) => run(card, [HOME, { ...at(card, to), opacity: 0.2 }], { fill: "both" });

/** @param {Element | undefined} card */
export const turnUp = (card) => run(card, [{ transform: "scaleX(0)" }, { transform: "none" }]);

/** Sunbeams greet a stock card. @param {Element} [target] */
export function flourish(target) {
  const duration = 2 * flight();
  const beams = [{ scale: 0.4 }, { opacity: 1, offset: 0.7 }, { scale: 1.4, rotate: "30deg", opacity: 0 }];
  run(target?.lastElementChild, beams, {
    pseudoElement: "::after",
    duration,
    delay: duration / 3,
    fill: "none",
  });
}

/** @param {Element | undefined} element */
export const shake = (element) =>
  run(
    element,
    [0, -5, 5, -3, 0].map((x) => ({ translate: `${x}px` })),
  );
