// Cards are drawn where they belong first, and only then glide in from where they were.
import { pace } from "../lib/settings.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Element | undefined} card @param {Keyframe[]} frames @param {KeyframeAnimationOptions} options */
async function run(card, frames, options = {}) {
  const duration = pace().glide;
  if (!card || !duration || calm.matches || document.hidden) return;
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
  return { transform: `translate(${x}px,${y}px) scale(${rect.width / here.width || 1})`, zIndex: 9 };
}

const HOME = { transform: "none", zIndex: 9 };

/** @param {Element | undefined} card @param {DOMRect | undefined} from @param {number} order its place in a deal */
export const glide = async (card, from, order = 0) =>
  card && from && run(card, [at(card, from), HOME], { delay: (order * pace().glide) / 5 });

/** @param {Element} card @param {DOMRect} to */
export const sweep = (card, to) => run(card, [HOME, { ...at(card, to), opacity: 0.2 }], { fill: "both" });

/** @param {Element | undefined} card */
export const turnUp = (card) => run(card, [{ transform: "scaleX(0)" }, { transform: "none" }]);

/** @param {Element | undefined} element */
export const shake = (element) =>
  run(
    element,
    [0, -5, 5, -3, 0].map((x) => ({ translate: `${x}px` })),
  );
