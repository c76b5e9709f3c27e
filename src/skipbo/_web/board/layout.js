// Where everything lies on a board of a given size, in pixels. Boxes never overlap, whatever is in them.

/** @typedef {{x: number, y: number, w: number, h: number}} Rect */
/** @typedef {Rect & {card?: number, form?: string, plate?: number, step?: number, depth?: number}} Box */
/** @typedef {{others: number, partner: number, seated: boolean, large: boolean}} Company `partner` is an index among the others, or -1 */
/** @typedef {Partial<Record<"centre" | "mine" | "hand" | "prompt" | "left" | "right", Box>> & {seats: Box[], card: number}} Plan */

const TALL = 1.4; // a card's height, in widths
const ROW = 5.6; // five cards with their gaps, in widths
const PAD = 6;
const COUNT = 11; // how far a pile's count hangs below it
const STRIP = 31; // the least height of an opponent
const TARGET = 50; // a row of things to tap

/** @param {number} low @param {number} value @param {number} high */
const clamp = (low, value, high) => Math.max(low, Math.min(value, high));

/** How many cards of a pile show in `height`, and how far apart. @param {number} card @param {number} height */
function cascade(card, height) {
  const step = Math.max(14, Math.round(card * 0.245));
  return { card, step, depth: 1 + Math.max(0, Math.floor((height - card * TALL - COUNT) / step)) };
}

/** A player's panel: the name above the piles, or beside them, or a flat strip. @param {Rect} rect @param {number} most */
function seatBox(rect, most) {
  const { w, h } = rect;
  const aside = clamp(84, w * 0.26, 420);
  /** @param {string} form @param {number} plate @param {number} width @param {number} height */
  const panel = (form, plate, width, height) => {
    const fits = (height - COUNT) / TALL;
    const card = Math.min(most, width / ROW, Math.max(Math.min(fits, 40), fits * 0.68));
    return { ...rect, form, plate, ...cascade(Math.floor(card), height) };
  };
  const above = clamp(20, Math.min(h * 0.18, w * 0.1), 44);
  const flat = Math.floor(Math.min((h - 4) / TALL, (w - aside - PAD) / 5 - 20, 38));
  return [
    panel("above", above, w - 2 * PAD, h - 2 * PAD - above),
    panel("beside", aside, w - 2 * PAD - aside, h - 3 * PAD),
    { ...rect, form: "strip", plate: aside, card: flat, step: 0, depth: 1 },
  ].reduce((best, box) => (box.card > best.card + 2 ? box : best));
}

/** Panels in the grid that gives them the largest cards. @param {Rect} rect @param {number} count @param {number} gap @param {number} most */
function grid({ x, y, w, h }, count, gap, most, choices = [1, 2, 3]) {
  const grids = choices.map((wanted) => {
    const columns = Math.min(wanted, count);
    const rows = Math.ceil(count / columns);
    const [across, down] = [(w + gap) / columns, (h + gap) / rows];
    return Array.from({ length: count }, (_, index) => {
      const row = Math.floor(index / columns);
      const indent = Math.max(0, (row + 1) * columns - count) / 2;
      const left = x + ((index % columns) + indent) * across;
      return seatBox({ x: left, y: y + row * down, w: across - gap, h: down - gap }, most);
    });
  });
  return grids.reduce((best, boxes) => (boxes[0].card > best[0].card ? boxes : best));
}

/**
 * A grid in which a partner's piles are large enough to tap, in a row of their own if need be.
 * @param {Rect} rect @param {number} count @param {number} partner @param {number} gap @param {number} most
 */
function stacked(rect, count, partner, gap, most) {
  const equal = grid(rect, count, gap, most);
  if (partner < 0 || equal[partner].card >= 41) return equal;
  const h = Math.max(TARGET, rect.h / count);
  const rivals = grid({ ...rect, h: rect.h - h - gap }, count - 1, gap, most);
  rivals.splice(partner, 0, seatBox({ ...rect, y: rect.y + rect.h - h, h }, most));
  return rivals;
}

/** The space above one's own piles, into which a chosen card rises. @param {number} card */
const headroom = (card) => Math.max(PAD, card * 0.11);

/** The height of the building piles with their labels. @param {number} card */
const centreHeight = (card) => card * TALL + clamp(18, card * 0.22, 40) + 2 * PAD + card * 0.06;

/** Upright screens: the others on top, and all that is tapped under the thumb. @param {number} width @param {number} height @param {Company} company @returns {Plan} */
function upright(width, height, { others, partner, seated, large }) {
  const gap = clamp(3, height / 130, 10);
  const w = width - 2 * PAD;
  const prompt = clamp(TARGET, height / 14, 72);
  const strips = others * STRIP + (partner < 0 ? 0 : TARGET - STRIP + gap);
  const least = Math.max(strips, height * (large ? 0.13 : 0.17 + others * 0.03));
  const free = height - prompt - 5 * gap;
  const fits = seated ? (free - least - 66) / (large ? 4.4 : 4.7) : free / 7;
  const card = Math.floor(Math.min((w - PAD) / ROW, fits, height / (large ? 8 : 10.2)));
  const centre = centreHeight(card);
  const hand = seated ? card * TALL + 8 : 0;
  // What is left over goes partly to one's own cascades, in whole steps, and the rest to the others.
  const piles = card * TALL + COUNT + PAD + headroom(card) + 1;
  const spare = free - least - centre - hand - piles;
  const { step } = cascade(card, 0);
  const mine = seated ? piles + step * Math.min(Math.floor(spare / step), Math.ceil(spare / step / 2)) : 0;

  let y = 0;
  /** @param {number} h */
  const row = (h) => {
    y += h + gap;
    return { x: PAD, y: y - h - gap, w, h, card };
  };
  const top = free - centre - hand - mine;
  // A lone opponent on a tall screen leaves room for the last few moves.
  const recent = others === 1 && top > card * 3.5 ? Math.min(top - card * 2.7, 110) : 0;
  const seats = stacked(
    row(top - (recent && recent + gap)),
    others,
    partner,
    Math.min(gap, top / 60),
    card * 0.9,
  );
  const shared = { card, seats, right: recent ? row(recent) : undefined, centre: row(centre) };
  if (!seated) return { ...shared, prompt: row(prompt) };
  return {
    ...shared,
    mine: { ...row(mine), ...cascade(card, mine - PAD - headroom(card)) },
    hand: row(hand),
    prompt: row(prompt),
  };
}

/** Wide screens: everyone sits round the building piles, in the order of play. @param {number} width @param {number} height @param {Company} company @returns {Plan} */
function wide(width, height, { others, seated, large }) {
  const gap = clamp(4, height / 64, 16);
  const w = width - 2 * gap;
  const card = Math.floor(Math.min(w / (seated ? 11.5 : 10), height / (large ? 5.7 : 6.4)));
  const middle = centreHeight(card);
  const free = height - middle - 3.5 * gap;
  const low = seated ? Math.max(free * 0.58, card * TALL + TARGET + 12) : free / 2;
  const top = { x: gap, y: gap / 2, w, h: free - low };
  const side = (w - card * (ROW + 0.35)) / 2 - gap;
  const left = { x: gap, y: top.y + top.h + gap, w: side, h: middle };
  const centre = { ...left, x: side + 2 * gap, w: w - 2 * (side + gap), card };
  const right = { ...left, x: width - gap - side };
  const bottom = { x: gap, y: left.y + middle + gap, w, h: low };
  /** @param {Rect} rect @param {number} count */
  const row = (rect, count) => grid(rect, count, gap, card * 0.9, [count]);

  if (!seated) {
    const seats = [...row(top, Math.ceil(others / 2)), ...row(bottom, Math.floor(others / 2)).reverse()];
    return { card, centre, seats, prompt: left, right };
  }
  const half = Math.min((w - gap) / 2, card * 7);
  const hand = {
    x: (width + gap) / 2,
    y: bottom.y,
    w: half,
    h: Math.min(low - TARGET, card * (TALL + 0.3)),
    card,
  };
  const own = {
    card,
    centre,
    mine: { ...bottom, x: (width - gap) / 2 - half, w: half, ...cascade(card, low - PAD - headroom(card)) },
    hand,
    prompt: { ...hand, y: hand.y + hand.h, h: low - hand.h },
  };
  if (others > 3) return { ...own, seats: [...row(left, 1), ...row(top, others - 2), ...row(right, 1)] };
  const across = Math.min(w, card * 8.2 * others);
  return { ...own, seats: row({ ...top, x: (width - across) / 2, w: across }, others), left, right };
}

/** @param {number} width @param {number} height @param {Company} company */
export const plan = (width, height, company) =>
  (width > height * 1.15 ? wide : upright)(width, height, company);
