import { pause } from "../api/calls.js";
import { pace, settings } from "../state/storage.js";
import { element, render, setAttribute, setVariables } from "../ui/render.js";
import { t } from "../ui/text.js";
import { Input } from "./input.js";
import { pressKey } from "./keys.js";
import { planLarge } from "./large.js";
import { plan } from "./layout.js";
import { flight, flourish, glide, sweep, turnUp } from "./motion.js";
import { BACK, foresee, landed, ownerOf, partnerOf, parts, pileIndex, toGo } from "./moves.js";
import { drawBuilding, drawDeck, Hand, pileButton, topCard } from "./piles.js";
import { SeatPanel } from "./seat.js";
import { sound } from "./sound.js";
import { fitWords } from "./words.js";

/** @typedef {{name: string, face?: string | null, note?: string, away?: boolean}} Player */
/**
 * @typedef {object} Options
 * @property {Player[]} players
 * @property {number | null} seat who sits at the bottom; null lays the table out for watching
 * @property {boolean} [readOnly]
 * @property {boolean} [closed] no pile can be started this turn
 * @property {boolean} [concealed] shows that seat's hand face down
 * @property {number[][]} [hands] shows everyone's hand face up
 * @property {string[]} [named] lights the piles that a text speaks of, such as "B3" or that seat's "D2"
 */

/**
 * The cards on the table, fitted to whatever size CSS gives this element. It knows no server and no rules.
 * Events: "move" and "refused", with a legal or an illegal move as `detail`; "selection".
 */
export class Board extends HTMLElement {
  /** Set by show(), which comes first. */
  view = /** @type {View} */ (/** @type {unknown} */ (null));
  /** @type {Options} */
  options = { players: [], seat: null };
  input = new Input(this);
  /** Places for the screen's own content: one by the hand, and two that show only where there is room. */
  prompt = element("div", { class: "prompt" });
  left = element("div", { class: "aside" });
  right = element("div", { class: "aside" });

  #deck = pileButton("deck");
  /** @type {HTMLElement[]} */
  #building = [];
  #centre = element("div", { class: "centre", role: "group", "aria-label": t("board.centre") });
  #hand = new Hand();
  /** @type {SeatPanel[]} */
  #panels = [];
  #seating = "";
  #large = false;
  /** How many more lines than usual the names get. */
  #extra = 0;
  /** @type {Promise<unknown>} */
  #landing = Promise.resolve();
  #attached = new AbortController();

  connectedCallback() {
    this.#attached = new AbortController();
    const { signal } = this.#attached;
    const refit = () => this.view && this.#draw(true);
    const observer = new ResizeObserver(refit);
    observer.observe(this, { box: "border-box" });
    signal.addEventListener("abort", () => observer.disconnect());
    document.addEventListener("keydown", (event) => pressKey(event, this.input), { signal });
  }

  disconnectedCallback() {
    this.#attached.abort();
  }

  /** Whether cards can be picked up. */
  get active() {
    const { seat, readOnly, concealed } = this.options;
    return this.view.turn === seat && !readOnly && !concealed;
  }

  /** Show a view at once. Options that are left out stay as they were. @param {View} view @param {Partial<Options>} [options] */
  show(view, options) {
    const passed = this.view && this.view.turn !== view.turn;
    this.view = view;
    Object.assign(this.options, options);
    const filled = this.#draw();
    if (passed && this.classList.contains("scrolls")) {
      const next = view.turn === this.options.seat ? this.prompt : this.#panels[view.turn].element;
      next.scrollIntoView({ block: "nearest" });
    }
    return filled;
  }

  /** Show a view, with the hand gliding in from the draw pile. @param {View} view @param {Partial<Options>} [options] */
  deal(view, options) {
    const from = this.#deck.getBoundingClientRect();
    this.show(view, options).forEach((slot, order) => {
      glide(topCard(slot), from.width ? from : this.#deck.getBoundingClientRect(), order);
    });
  }

  /** The first half of a move: the card goes to its pile. @param {GameEvent} event */
  land(event) {
    return this.#land(event, true);
  }

  /** @param {GameEvent} event @param {boolean} real false in a preview, which celebrates nothing */
  #land(event, real) {
    const { from, to } = parts(event.move);
    const source = this.pile(from, event.seat);
    const rect = (topCard(source) ?? source)?.getBoundingClientRect();
    this.#hand.release(source);
    this.show(landed(this.view, event));
    if (event.turned_up) turnUp(topCard(source));
    const target = this.pile(to, event.seat);
    this.#landing = glide(topCard(target), rect);
    const delay = flight() * 0.6;
    if (real && from.endsWith("S")) {
      const { seat, readOnly } = this.options;
      const ours = [event.seat, partnerOf(this.view, event.seat)].includes(seat);
      const rise = [12, 9, 7, 5, 4, 2][toGo(this.view, event.seat)];
      sound(ours ? "stock" : "rival", delay, rise, event.seat === seat && !readOnly);
      flourish(target);
    } else if (to) sound(to[0] === "B" ? "card" : "discard", delay);
    return this.#landing;
  }

  /** The second half: a full pile leaves, and cards are drawn. @param {GameEvent} event @param {View} next */
  async settle(event, next) {
    const { from, to } = parts(event.move);
    const [source, target] = [this.pile(from, event.seat), this.pile(to, event.seat)];
    const deck = this.#deck.getBoundingClientRect();
    if (event.completed && target) {
      await this.#landing;
      sound("full");
      await Promise.all(Array.from(target.querySelectorAll(".card"), (card) => sweep(card, deck)));
      drawBuilding(
        target,
        { ...next, building: next.building.map(() => ({ value: 0, cards: [] })) },
        pileIndex(to),
      );
    }
    const faceDown = topCard(source)?.matches(".stock .back");
    this.deal(next);
    if (faceDown) turnUp(topCard(source));
    if (event.restarted) glide(topCard(target), deck);
  }

  /** Number the piles that a line of moves uses, in order. No moves clears the marks. @param {string[]} moves */
  highlight(moves = []) {
    for (const pile of this.input.piles("[data-step]")) delete pile.dataset.step;
    moves.forEach((move, index) => {
      const { from, to } = parts(move);
      const unmarked = this.input.piles(`.held[data-from=${from}]:not([data-step])`)[0];
      for (const pile of [unmarked ?? this.pile(from), this.pile(to)]) {
        if (pile) pile.dataset.step ??= String(index + 1);
      }
    });
  }

  /** Act out a line of moves and put the cards back. Showing another view stops it. @param {string[]} moves */
  async preview(moves) {
    const start = this.view;
    for (const move of moves) {
      this.#land(foresee(this.view, move), false);
      const shown = this.view;
      await pause(pace().glide + pace().rest + 300);
      if (this.view !== shown) return;
    }
    this.show(start);
  }

  /** The element for one end of a seat's move, such as "S", "H7" or "B2". @param {string} place @returns {HTMLElement | undefined} */
  pile(place, seat = this.view.turn) {
    if (place[0] === "B") return this.#building[pileIndex(place)];
    const panel = this.#panels[ownerOf(this.view, seat, place)];
    if (place.endsWith("S")) return panel.stock;
    if (place.includes("D")) return panel.discards[pileIndex(place)];
    if (place[0] !== "H") return undefined;
    if (seat !== this.options.seat) return panel.fan;
    return [this.input.source, ...this.#hand.slots].find((slot) => slot?.dataset.from === place);
  }

  /** @returns {HTMLElement[]} the places in the hand that were filled */
  #draw(refit = false) {
    const { view } = this;
    const { players, seat, hands, concealed, named = [] } = this.options;
    const { teams, hand } = view.rules;
    const seating = [view.seats.length, teams, hand, view.building.length, seat, !hands].join();
    if (seating !== this.#seating) this.#seatPlayers();
    const afresh = refit || seating !== this.#seating || settings.large !== this.#large;
    this.#large = settings.large;
    if (afresh) this.#fit(0);
    this.#seating = seating;
    const drawSeats = () => {
      for (const panel of this.#panels) panel.draw(view, players[panel.seat], hands?.[panel.seat]);
    };
    drawSeats();
    drawDeck(this.#deck, view.draw_count);
    this.#building.forEach((pile, index) => {
      drawBuilding(pile, view, index, this.options.closed);
    });
    const backs = Array(seat === null ? 0 : view.seats[seat].hand_count).fill(BACK);
    const known = hands?.[seat ?? -1] ?? (view.seat === seat ? view.hand : backs);
    const filled = this.#hand.draw(concealed ? backs : known);
    for (let moved = afresh; !fitWords(this, moved) && this.#extra < 8; moved = true) {
      this.#fit(this.#extra + 1);
      drawSeats();
    }
    this.classList.toggle("active", this.active);
    const lit = named.map((place) => this.pile(place, seat ?? view.turn));
    for (const pile of this.input.piles("")) pile.classList.toggle("named", lit.includes(pile));
    this.input.refresh();
    return filled;
  }

  /** The other players, in the order of play. */
  get #others() {
    const { seat } = this.options;
    return seat === null ? this.#panels : [...this.#panels.slice(seat + 1), ...this.#panels.slice(0, seat)];
  }

  #seatPlayers() {
    const { seat } = this.options;
    const partner = seat === null ? null : partnerOf(this.view, seat);
    this.#panels = this.view.seats.map(
      (_, index) => new SeatPanel(index, index === seat ? "mine" : index === partner ? "partner" : "rival"),
    );
    this.#hand = new Hand(this.view.rules.hand);
    this.#building = this.view.building.map((_, index) => {
      const pile = pileButton("building");
      pile.dataset.to = `B${index + 1}`;
      return pile;
    });
    render(this.#centre, this.#deck, this.#building);
    setVariables(this.#centre, {
      places: this.#building.length,
      across: this.#building.length + 1,
    });
    const own = seat === null ? [] : [this.#hand.element, this.#panels[seat].element];
    render(
      this,
      ...own,
      this.#centre,
      this.prompt,
      ...this.#others.map((panel) => panel.element),
      this.left,
      this.right,
    );
  }

  /** @param {number} extra */
  #fit(extra) {
    this.#extra = extra;
    this.classList.toggle("crowded", extra > 0);
    const { seat } = this.options;
    const others = this.#others;
    const partner = others.findIndex((panel) => panel.role === "partner");
    const contents = {
      others: others.length,
      partner,
      seated: seat !== null,
      open: Boolean(this.options.hands),
      extra,
      hand: this.#hand.slots.length,
    };
    const measure = () => (settings.large ? planLarge : plan)(this.clientWidth, this.clientHeight, contents);
    // A scroll bar takes some of the width, so it is measured twice.
    this.classList.remove("scrolls");
    this.classList.toggle("scrolls", measure().height > this.clientHeight);
    const boxes = measure();
    setVariables(this, { card: `${boxes.card}px` });
    place(this.#centre, boxes.centre);
    place(this.#hand.element, boxes.hand);
    for (const name of /** @type {const} */ (["prompt", "left", "right"])) place(this[name], boxes[name]);
    for (const panel of this.#panels) {
      const box = panel.seat === seat ? boxes.mine : boxes.seats[others.indexOf(panel)];
      place(panel.element, box);
      panel.depth = box?.depth ?? 1;
      panel.roomy = (box?.card ?? 0) >= 54 || Boolean(box?.form?.includes("tile"));
    }
    this.scrollTop = boxes.height; // The hand and the prompt come first.
  }
}

/** @param {HTMLElement} element @param {import("./layout.js").Box | undefined} box */
function place(element, box) {
  element.hidden = !box;
  if (!box) return;
  const { form, depth = 1, ...lengths } = box;
  for (const [name, length] of Object.entries(lengths)) setVariables(element, { [name]: `${length}px` });
  setAttribute(element, "data-form", form);
  element.classList.toggle("small", (box.card ?? 99) < 50);
  element.classList.toggle("shallow", depth < 4);
}

customElements.define("skipbo-board", Board);
