/** @import { Dealt, GameEvent } from "../../lib/types.js" */
import { avatar, cardElement } from "../../board/cards.js";
import { BACK } from "../../board/moves.js";
import { announce, fill, h } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { describe } from "../../shared/describe.js";

/** This round's moves, newest first: all of them in `element`, and the last few on the board. */
export class Log {
  element = h("ol", { class: "moves", tabindex: 0, "aria-label": t("table.log") });
  #recent = h("ol", { class: "moves", "aria-hidden": "true" });
  /** @type {GameEvent[]} */
  #events = [];
  /** @type {Dealt} */
  #state;
  #table;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.#table = table;
    this.#state = table.state;
    table.board.right.append(this.#recent);
  }

  /** @param {Dealt} state @param {boolean} stepped whether its event is the only change since the last state */
  async follow(state, stepped) {
    const before = this.#state;
    this.#state = state;
    if (stepped && state.event) {
      announce(describe(state.event, this.#table.name(state.event.seat)));
      if (this.#events.length === state.moves - 1) {
        this.#events.push(state.event);
        this.element.prepend(this.entry(state.event));
        return this.#drawRecent();
      }
    }
    if (state !== before && state.version === before.version && this.#events.length === state.moves) return;
    const log = state.moves
      ? await this.#table.connection.request("/log").catch(() => null)
      : { ...state, events: [] };
    if (log?.deal !== this.#state.deal) return;
    this.#events = log.events.slice(0, this.#state.moves);
    const dealt = t("table.log_dealt", { hash: this.#state.seed_hash?.slice(0, 12) ?? "" });
    fill(
      this.element,
      ...this.#events.map((event) => this.entry(event)).reverse(),
      h("li", {}, cardElement(BACK), dealt),
    );
    this.#drawRecent();
  }

  /** What the bots have done since a person last moved, in short. */
  botsTurns() {
    const { seats } = this.#state;
    const since = this.#events.slice(
      this.#events.findLastIndex(({ seat }) => !seats[seat].bot && !seats[seat].stand_in) + 1,
    );
    return this.inShort(since) || t("table.skipped_nothing");
  }

  /** How many cards each player built. @param {GameEvent[]} events */
  inShort(events) {
    const { seats } = this.#state;
    const built = events.filter(({ value }) => value !== null);
    const lines = [...new Set(built.map(({ seat }) => seat))].map((seat) => {
      const moves = built.filter((event) => event.seat === seat);
      const stock = moves.filter(({ move }) => move.includes("S")).length;
      return t(stock ? "table.skipped_stock" : "table.skipped", {
        name: seats[seat].name,
        count: moves.length,
        stock,
      });
    });
    return lines.join(" ");
  }

  #drawRecent() {
    fill(
      this.#recent,
      ...[...this.element.querySelectorAll("li:nth-child(-n+7)")].map((entry) => entry.cloneNode(true)),
    );
  }

  /** @param {GameEvent} event */
  entry(event) {
    const name = this.#table.name(event.seat);
    const card = event.card !== null && cardElement(event.card, event.value ?? undefined);
    return h("li", {}, avatar(name, event.seat), card, h("span", {}, describe(event, name)));
  }
}
