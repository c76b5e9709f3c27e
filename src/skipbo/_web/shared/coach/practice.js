/** @import { View } from "../../lib/types.js" */
import { foresee } from "../../board/moves.js";
import { api } from "../../lib/api.js";
import { announce } from "../../lib/dom.js";
import { describe } from "../describe.js";

/** A game from a set position, played on a board. The server knows the rules, and stores nothing. */
export class Practice {
  /** @type {string[]} */
  moves = [];
  #board;
  #position;
  #allowed;
  /** Rises with each change, so that a late answer to an earlier one is dropped. */
  #changes = 0;
  /** The view after `moves`. */
  #view = /** @type {View} */ (/** @type {unknown} */ (null));

  /**
   * @param {import("../../board/board.js").Board} board @param {import("../../lib/types.js").Position} position
   * @param {(move: string) => boolean} allowed which of the legal moves the board offers
   */
  constructor(board, position, allowed = () => true) {
    this.#board = board;
    this.#position = position;
    this.#allowed = allowed;
  }

  /** Show the position after these moves. @param {string[]} moves */
  async goTo(moves) {
    const change = ++this.#changes;
    const { view } = await this.#ask(moves);
    if (change !== this.#changes) return;
    this.moves = moves;
    this.#view = view;
    this.#board.input.select(null);
    this.#board.show(view);
  }

  /** Show a move at once, and put the card back if it fails. @param {string} move @returns whether it still stands */
  async play(move) {
    this.#board.ariaBusy = "true";
    return this.#show(move).finally(() => {
      this.#board.ariaBusy = "false";
    });
  }

  /** @param {string} move */
  async #show(move) {
    const board = this.#board;
    const change = ++this.#changes;
    const landing = board.land(foresee(this.#view, move));
    const [{ view, steps }] = await Promise.all([this.#ask([...this.moves, move]), landing]).catch(
      (error) => {
        board.show(this.#view);
        throw error;
      },
    );
    if (change !== this.#changes) return false;
    const [{ event }] = steps;
    this.moves = [...this.moves, move];
    this.#view = view;
    announce(describe(event, board.options.players[event.seat].name));
    // No card can be played until the last has settled.
    await board.settle(event, { ...view, legal: [] });
    board.show(this.#view);
    return change === this.#changes;
  }

  /** @returns a way back to this moment that needs no server */
  bookmark() {
    const [moves, view] = [this.moves, this.#view];
    return () => {
      this.moves = moves;
      this.#view = view;
      this.#board.show(view);
    };
  }

  /** Throws the reason why a move is illegal. @param {string} move */
  async check(move) {
    await this.#ask([...this.moves, move]);
  }

  /** @param {string[]} moves @returns {Promise<{view: View, steps: {event: import("../../lib/types.js").GameEvent}[]}>} */
  async #ask(moves) {
    const { view, steps } = await api("practice", { body: { position: this.#position, moves } });
    return { view: { ...view, legal: view.legal.filter(this.#allowed) }, steps };
  }
}
