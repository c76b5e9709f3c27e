// The layout for poor sight. Five cards in a row can never be large on a phone, so the building piles lie
// four across and the hand in two rows. Nothing is smaller than usual: the table scrolls instead.
import { COUNT, cascade, grow, headroom, isWide, PAD, plan, ROW, smallest, stacked, TALL } from "./layout.js";

const SQUAT = 1.12; // the height of an enlarged card, in widths
const GAP = 4;

/** @param {number} width @param {number} height @param {import("./layout.js").Contents} contents */
export function planLarge(width, height, contents) {
  const usual = plan(width, height, contents);
  if (!contents.seated) return usual;
  // On a wide screen, the seats are at the left and the rest is at the right.
  const columns = isWide(width, height) ? 2 : 1;
  const w = (width - PAD) / columns - PAD;
  const card = Math.floor(Math.min(usual.card * 1.35, (w - PAD) / 4.3));
  const own = Math.floor(Math.min(Math.max(usual.card, 50), (w - PAD) / ROW));
  const heights = {
    centre: card * (SQUAT + 0.32) + 2 * PAD,
    mine: own * TALL + COUNT + PAD + headroom(own) + 1,
    hand: card * ((contents.hand > 4 ? 2 : 1) * SQUAT + 0.1),
    prompt: Math.max(58, card * 0.6),
  };

  /** Each column is filled from the bottom up. @param {number} height */
  function make(height) {
    const tops = [height - GAP, height - GAP];
    /** @param {keyof typeof heights} name @param {number} column */
    const row = (name, column, h = heights[name]) => {
      tops[column] -= h + GAP;
      return { x: PAD + column * (w + PAD), y: tops[column] + GAP, w, h, card };
    };
    const last = columns - 1;
    const prompt = row("prompt", last);
    const hand = { ...row("hand", last), form: "large" };
    const mine = { ...row("mine", 0), ...cascade(own, own * TALL + COUNT) };
    const centre = { ...row("centre", last), form: "large" };
    const look = { gap: GAP, most: card, extra: contents.extra, large: true };
    const seats = stacked({ x: PAD, y: 0, w, h: tops[0] }, contents, look);
    return { card, height, prompt, hand, mine, centre, seats };
  }
  const least = Math.min(Math.max(smallest(usual), 28), smallest(make(4000)));
  return grow(height, make, (layout) => smallest(layout) >= least && (layout.centre?.y ?? 0) >= 0);
}
