import { glide } from "./motion.js";
import { topCard } from "./piles.js";

const SLOP = 8; // a finger that moves less than this is tapping
const CANCELS = ["keydown", "blur", "visibilitychange", "resize"];

/**
 * Let cards be dragged, by mouse, pen or finger. One pointer drags at a time.
 * @param {HTMLElement} board @param {import("./input.js").Input} input
 */
export function enableDrag(board, input) {
  /** @type {{pointer: number, x: number, y: number, pile: HTMLElement, card: HTMLElement, moving: boolean} | null} */
  let drag = null;
  let justDragged = false;
  let watching = new AbortController();

  /** @param {number} x @param {number} y */
  const targetAt = (x, y) =>
    input.piles("[data-to]").find((pile) => {
      const { left, right, top, bottom } = pile.getBoundingClientRect();
      return pile !== drag?.pile && x >= left && x <= right && y >= top && y <= bottom;
    });

  /** @param {HTMLElement} [target] */
  const hover = (target) => {
    for (const pile of input.piles("[data-to]")) pile.classList.toggle("over", pile === target);
  };

  board.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button || drag?.moving) return;
    justDragged = false;
    const pile = /** @type {Element} */ (event.target).closest("button");
    const card = pile && input.canLift(pile) && topCard(pile);
    drag = card
      ? { pointer: event.pointerId, x: event.clientX, y: event.clientY, pile, card, moving: false }
      : null;
  });

  board.addEventListener("pointermove", (event) => {
    if (drag?.pointer !== event.pointerId) return;
    // A second button arrives as a move, and so does a release that the page missed.
    if (event.buttons !== 1 || (drag.moving && input.selected !== drag.pile)) return finish();
    const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.moving) {
      if (Math.hypot(x, y) < SLOP) return;
      drag.moving = true;
      board.setPointerCapture(event.pointerId);
      drag.card.classList.add("dragged");
      input.select(drag.pile);
      watching = new AbortController();
      for (const type of CANCELS) addEventListener(type, cancel, { signal: watching.signal });
    }
    drag.card.style.translate = `${x}px ${y}px`;
    hover(targetAt(event.clientX, event.clientY));
  });

  /** Only a release plays the card. Any other end puts it back. @param {PointerEvent} [release] */
  function finish(release) {
    if (!drag) return;
    const { card, pile, moving } = drag;
    const target = release && targetAt(release.clientX, release.clientY);
    // A tap that slid a little is still a tap: the card stays chosen.
    const slid = release && Math.hypot(release.clientX - drag.x, release.clientY - drag.y) < 3 * SLOP;
    drag = null;
    if (!moving) return;
    watching.abort();
    justDragged = true;
    hover();
    if (target && input.selected === pile) input.aim(target);
    else if (!slid) input.select(null);
    const dropped = card.getBoundingClientRect();
    card.classList.remove("dragged");
    card.style.translate = "";
    if (card.isConnected) glide(card, dropped);
  }
  const cancel = () => finish();
  board.addEventListener("pointerup", (event) => drag?.pointer === event.pointerId && finish(event));
  board.addEventListener("pointercancel", (event) => drag?.pointer === event.pointerId && finish());
  board.addEventListener("contextmenu", (event) => (drag?.moving || justDragged) && event.preventDefault());

  // Neither the end of a drag nor a second finger is a tap. Keys click with detail 0.
  board.addEventListener(
    "click",
    (event) => event.detail && (justDragged || drag?.moving) && event.stopPropagation(),
    true,
  );
}
