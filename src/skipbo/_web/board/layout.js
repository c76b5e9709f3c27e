// Where everything lies on a board of a given size, in pixels. Boxes never overlap, whatever is in them.

/** @typedef {{x: number, y: number, w: number, h: number}} Rect */
/** @typedef {Rect & {card?: number, form?: string, plate?: number, step?: number, depth?: number}} Box */
/**
 * @typedef {object} Contents
 * @property {number} others
 * @property {number} partner an index among the others, or -1
 * @property {boolean} seated
 * @property {boolean} open whether the others' hands show
 * @property {number} hand how many cards a full one has
 * @property {number} extra how many more lines the names need
 */
/** @typedef {{gap: number, most: number, extra: number, large?: boolean}} Look `most` is the widest card; `large` puts size before cascades, and widens the stock */
/** @typedef {Partial<Record<"centre" | "mine" | "hand" | "prompt" | "left" | "right", Box>> & {seats: Box[], card: number, height: number}} Layout */

export const TALL = 1.4; // a card's height, in widths
export const ROW = 5.6; // five cards with their gaps, in widths
export const PAD = 6;
export const COUNT = 11; // how far a pile's count hangs below it
const STRIP = 31; // the least height of an opponent
const TARGET = 50; // a row of things to tap
const PILES = 5 * 44 + 2 * PAD + 1; // the width of a partner's piles, which are tapped
const LINE = 12; // of small print

/** @param {number} low @param {number} value @param {number} high */
const clamp = (low, value, high) => Math.max(low, Math.min(value, high));

/** How many cards of a pile show in `height`, and how far apart. @param {number} card @param {number} height */
export function cascade(card, height) {
  const step = Math.max(14, Math.round(card * 0.245));
  return { card, step, depth: 1 + Math.max(0, Math.floor((height - card * TALL - COUNT) / step)) };
}

/** A player's panel: the name above the piles, or beside them, or a strip. @param {Rect} rect @param {Look} look */
function seatBox(rect, { most, extra, large }, tapped = false) {
  const { w, h } = rect;
  const wanted = clamp(84, w * 0.26, 420) + 25 * Math.min(extra, 2);
  const aside = tapped ? Math.min(w - PILES - (large ? 16 : 0), wanted) : wanted;
  /** @param {string} form @param {number} plate @param {number} width @param {number} height */
  const panel = (form, plate, width, height) => {
    const fits = (height - COUNT) / TALL;
    const card = Math.min(most, width / ROW, Math.max(Math.min(fits, 40), fits * (large ? 1 : 0.68)));
    return { ...rect, form, plate, ...cascade(tapped && height < 44 ? 0 : Math.floor(card), height) };
  };
  const above = Math.max(clamp(20, Math.min(h * 0.18, w * 0.1), 44), 16 + extra * LINE);
  const low = Math.floor(Math.min((h - 4) / TALL, (w - aside - PAD) / (large ? 7 : 6), 42));
  return [
    panel("above", above, w - 2 * PAD, h - 2 * PAD - above),
    panel("beside", aside, w - 2 * PAD - aside, h - 3 * PAD),
    { ...rect, form: "strip", plate: aside, card: h < extra * LINE ? 0 : low, step: 0, depth: 1 },
  ].reduce((best, box) => (aside > 64 && box.card > best.card + 2 ? box : best));
}

/** Panels in the grid that gives them the largest cards. @param {Rect} rect @param {number} count @param {Look} look */
function grid({ x, y, w, h }, count, look, choices = [1, 2, 3]) {
  const { gap } = look;
  const grids = choices.map((wanted) => {
    const columns = Math.min(wanted, count);
    const rows = Math.ceil(count / columns);
    const [across, down] = [(w + gap) / columns, (h + gap) / rows];
    return Array.from({ length: count }, (_, index) => {
      const row = Math.floor(index / columns);
      const indent = Math.max(0, (row + 1) * columns - count) / 2;
      const left = x + ((index % columns) + indent) * across;
      return seatBox({ x: left, y: y + row * down, w: across - gap, h: down - gap }, look);
    });
  });
  return grids.reduce((best, boxes) => (boxes[0].card > best[0].card ? boxes : best));
}

/** Whether some of the others may shrink to tiles. @param {Contents} contents */
const mayTile = ({ others, partner, seated, open, extra }) =>
  seated && !open && extra < 3 && others > (partner < 0 ? 2 : 3);

/**
 * A grid, if its cards are large enough. Otherwise a partner, whose piles are tapped, gets a row,
 * and so does the next player, while the rest show only their stocks, on tiles.
 * @param {Rect} rect @param {Contents} contents @param {Look} look
 */
export function stacked(rect, contents, look) {
  const { others, partner, extra } = contents;
  const { gap, most, large } = look;
  const equal = grid(rect, others, look);
  const paired = partner >= 0;
  const tiled = mayTile(contents) && equal[0].card < 48;
  if (!tiled && (!paired || equal[partner].card >= (large ? 43 : 41))) return equal;
  const low = paired ? Math.max(TARGET, rect.h / (tiled ? 4 : others)) : -gap;
  const rest = { ...rect, h: rect.h - low - gap };
  const count = others - Number(paired);
  /** @type {Box[]} */
  const seats = tiled ? [] : grid(rest, count, look);
  if (tiled) {
    const w = (rect.w + gap) / (count - 1) - gap;
    const plate = w > Math.max(150, 3 * most) ? 0 : 26 + extra * LINE; // A wide tile has the name beside the card.
    const frame = plate + COUNT + PAD;
    const card = Math.floor(Math.min(most, w * 0.66, (rest.h - frame) / 2 / TALL));
    const h = card * TALL + frame;
    seats.push(seatBox({ ...rest, h: rest.h - h - gap }, look));
    for (let x = rect.x; seats.length < count; x += w + gap)
      seats.push({ x, y: rest.y + rest.h - h, w, h, card, plate, form: plate ? "tile" : "tile wide" });
  }
  if (paired) seats.splice(partner, 0, seatBox({ ...rect, y: rect.y + rect.h - low, h: low }, look, true));
  return seats;
}

/** The space above one's own piles, into which a chosen card rises. @param {number} card */
export const headroom = (card) => Math.max(PAD, card * 0.11);

/** The height of the building piles with their labels. @param {number} card */
const centreHeight = (card) => card * TALL + clamp(18, card * 0.22, 40) + 2 * PAD + card * 0.06;

/** Upright screens: the others on top, and all that is tapped under the thumb. @param {number} width @param {number} height @param {Contents} contents @returns {Layout} */
function upright(width, height, contents) {
  const { others, partner, seated, extra } = contents;
  const gap = clamp(3, height / 130, 10);
  const w = width - 2 * PAD;
  const prompt = clamp(TARGET, height / 14, 72);
  const strips = others * Math.max(STRIP, extra * LINE + 4) + (partner < 0 ? 0 : TARGET - STRIP + gap);
  const tiles = Math.min(156 + extra * LINE + (partner < 0 ? 0 : TARGET), height * 0.37);
  const least = Math.max(mayTile(contents) ? tiles : strips, height * (0.17 + others * 0.03));
  const free = height - prompt - 5 * gap;
  const fits = seated ? (free - least - 66) / 4.7 : free / 7;
  const card = Math.floor(Math.min((w - PAD) / ROW, fits, Math.max(44, height / 10.2)));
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
  const look = { gap: Math.min(gap, top / 60), most: card * 0.9, extra };
  const seats = stacked(row(top - (recent && recent + gap)), contents, look);
  const shared = { card, height, seats, right: recent ? row(recent) : undefined, centre: row(centre) };
  if (!seated) return { ...shared, prompt: row(prompt) };
  return {
    ...shared,
    mine: { ...row(mine), ...cascade(card, mine - PAD - headroom(card)) },
    hand: row(hand),
    prompt: row(prompt),
  };
}

/** Wide screens: everyone sits round the building piles, in the order of play. @param {number} width @param {number} height @param {Contents} contents @returns {Layout} */
function wide(width, height, { others, partner, seated, extra }) {
  const gap = clamp(4, height / 64, 16);
  const w = width - 2 * gap;
  const card = Math.floor(Math.min(w / (seated ? 11.5 : 10), Math.max(44, height / 6.4)));
  const middle = centreHeight(card);
  const free = height - middle - 3.5 * gap;
  const low = seated ? Math.max(free * 0.58, card * TALL + TARGET + 12) : free / 2;
  const top = { x: gap, y: gap / 2, w, h: free - low };
  const side = (w - card * (ROW + 0.35)) / 2 - gap;
  const left = { x: gap, y: top.y + top.h + gap, w: side, h: middle };
  const centre = { ...left, x: side + 2 * gap, w: w - 2 * (side + gap), card, form: "felt" };
  const right = { ...left, x: width - gap - side };
  const bottom = { x: gap, y: left.y + middle + gap, w, h: low };
  const look = { gap, most: card * 0.9, extra };
  /** @param {Rect} rect @param {number} count */
  const row = (rect, count) => grid(rect, count, look, [count]);
  /** The far side of the table. A partner sits in the middle of three. @param {Rect} rect @param {number} count */
  const opposite = (rect, count) => {
    const side = (rect.w - PILES) / 2 - gap;
    if (partner < 0 || side > PILES) return row(rect, count);
    return [
      seatBox({ ...rect, w: side }, look),
      seatBox({ ...rect, x: rect.x + side + gap, w: PILES }, look, true),
      seatBox({ ...rect, x: rect.x + rect.w - side, w: side }, look),
    ];
  };

  if (!seated) {
    const seats = [...row(top, Math.ceil(others / 2)), ...row(bottom, Math.floor(others / 2)).reverse()];
    return { card, height, centre, seats, prompt: { ...left, form: "narrow" }, right };
  }
  const half = Math.min(w / 2, Math.max(card * 6.3, 400));
  const hand = {
    x: width / 2 + gap,
    y: bottom.y,
    w: half - 2 * gap,
    h: Math.min(low - TARGET - 2, card * TALL + 2 * headroom(card)),
    card,
  };
  const own = {
    card,
    height,
    centre,
    mine: {
      ...bottom,
      x: width / 2 - half,
      w: half,
      form: "tray",
      ...cascade(card, low - PAD - headroom(card)),
    },
    hand,
    prompt: { ...hand, x: width / 2, y: hand.y + hand.h, w: half - PAD, h: low - hand.h - 2 },
  };
  if (others > 3) return { ...own, seats: [...row(left, 1), ...opposite(top, others - 2), ...row(right, 1)] };
  const across = Math.min(w, others > 1 ? Math.max(2 * half, card * 4.5 * others) : card * 8.2);
  return { ...own, seats: opposite({ ...top, x: (width - across) / 2, w: across }, others), left, right };
}

/** The smallest card of the others. @param {Layout} layout */
export const smallest = ({ seats }) => Math.min(...seats.map((seat) => seat.card ?? 0));

/**
 * The first layout that is good enough, from this height up. A layout higher than the board makes it scroll.
 * @param {number} height @param {(height: number) => Layout} make @param {(layout: Layout) => boolean} good
 */
export function grow(height, make, good) {
  for (let more = 0; more < 800; more += 4) {
    const layout = make(height + more);
    if (good(layout)) return layout;
  }
  return make(height + 800);
}

/** @param {number} width @param {number} height */
export const isWide = (width, height) => width > Math.max(520, height * 1.15);

/** @param {number} width @param {number} height @param {Contents} contents */
export function plan(width, height, contents) {
  // Cards may be a little smaller if that saves scrolling. Height cannot make up for a lack of width.
  const widest = Math.floor((width - 3 * PAD) / ROW);
  /** @param {Layout} layout */
  const readable = (layout) =>
    layout.card >= Math.min(layout.height > height ? 44 : 40, widest) && smallest(layout) >= 17;
  const heights = isWide(width, height) ? [280, 310, 340] : [];
  const round = heights.map((least) => wide(width, Math.max(height, least), contents)).find(readable);
  return round ?? grow(height, (height) => upright(width, height, contents), readable);
}
