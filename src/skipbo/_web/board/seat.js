import { element, h, render } from "../ui/render.js";
import { t } from "../ui/text.js";
import { avatar, cardElement, cardName } from "./cards.js";
import { BACK, toGo } from "./moves.js";
import { drawDiscards, drawStock, pileButton } from "./piles.js";

/** One player's name, stock and discard piles. */
export class SeatPanel {
  stock = pileButton("stock");
  discards = Array.from({ length: 4 }, () => pileButton("discards"));
  who = element("span", { class: "who" });
  fan = element("span", { class: "fan", role: "img" });
  /** How many cards of a discard pile there is room for. */
  depth = 1;
  /** Whether there is room for a word under the stock. */
  roomy = false;

  /** @param {number} seat @param {"mine" | "partner" | "rival"} role */
  constructor(seat, role) {
    this.seat = seat;
    this.role = role;
    this.element = element(
      "div",
      { class: `seat ${role} seat-${seat}`, role: "group", "data-seat": seat },
      h("div", { class: "plate" }, this.who, role !== "mine" && this.fan),
      h("div", { class: "piles" }, this.stock, this.discards),
    );
    if (role === "rival") return;
    const prefix = role === "partner" ? "P" : "";
    this.stock.dataset.from = `${prefix}S`;
    this.discards.forEach((pile, index) => {
      pile.dataset.from = `${prefix}D${index + 1}`;
      if (role === "mine") pile.dataset.to = pile.dataset.from;
    });
  }

  /** @param {View} view @param {import("./board.js").Player} player @param {number[]} [hand] */
  draw(view, { name, face, note, away }, hand) {
    const seat = view.seats[this.seat];
    const owner = this.role === "mine" ? null : name;
    const caption = note ?? (this.role === "partner" ? t("board.partner") : "");
    this.element.ariaLabel = name;
    this.element.classList.toggle("to-move", view.turn === this.seat);
    this.element.classList.toggle("away", Boolean(away));
    render(this.who, [
      avatar(name, this.seat, face),
      h(
        "span",
        { class: "names" },
        h("bdi", { class: /[^\s-]{13}/.test(name) && "long" }, name),
        caption && h("small", {}, caption),
      ),
    ]);
    const cards = hand ?? Array(seat.hand_count).fill(BACK);
    render(
      this.fan,
      cards.map((card) => cardElement(card)),
    );
    this.fan.classList.toggle("open", Boolean(hand));
    this.fan.ariaLabel = hand
      ? t("board.their_open_hand", { name, cards: hand.map((card) => cardName(card)).join(", ") })
      : t("board.their_hand", { name, count: seat.hand_count });
    const close = seat.stock_count > 0 && toGo(view, this.seat) <= 3;
    this.element.classList.toggle("close", close);
    drawStock(this.stock, seat, owner, this.role === "mine" || this.roomy, close);
    seat.discards.forEach((pile, index) => {
      drawDiscards(this.discards[index], pile, index, owner, this.depth);
    });
  }
}
