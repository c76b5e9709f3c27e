import { foresee } from "../../board/moves.js";
import { ApiError, errorText } from "../../lib/api.js";
import { pace } from "../../lib/settings.js";

/** The player's own moves: shown at once, then sent, and put back if the server refuses. */
export class Turn {
  /** The move that is on the board but not yet confirmed. @type {string | null} */
  move = null;
  /** While a discard can still be taken back: ends the wait, to send it or not. @type {((send: boolean) => void) | null} */
  decide = null;
  #table;
  /** @type {Promise<unknown>} */
  #undoing = Promise.resolve();

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.#table = table;
    const { board, signal } = table;
    board.addEventListener("move", (event) => this.play(/** @type {CustomEvent} */ (event).detail));
    // Only the server knows the rules, so it is asked why. An illegal move changes nothing.
    board.addEventListener("refused", (event) =>
      this.#post("/moves", { move: /** @type {CustomEvent} */ (event).detail }),
    );
    const leaving = () => this.decide?.(true);
    document.addEventListener("visibilitychange", leaving, { signal });
    signal.addEventListener("abort", leaving);
  }

  /** Whether the move on the board ends the turn. */
  get ending() {
    return this.move !== null && !this.move.includes("B");
  }

  /** @param {string} move */
  async play(move) {
    const table = this.#table;
    if (this.move) return;
    const { version } = table.state;

    this.move = move;
    table.board.options.readOnly = this.ending;
    table.board.land(foresee(table.board.view, move));
    const wanted = !this.ending || (await this.#reallyEnd(move));
    if (table.state.version !== version || this.move !== move) return;
    table.prompt.draw();
    if (wanted && (await this.#post("/moves", { move }))) return;
    if (this.move === move) this.move = null;
    table.redraw();
  }

  /** Take back the last move, or discard. */
  undo() {
    if (this.decide) return this.decide(false);
    // One at a time, each from the state that the last one left.
    this.#undoing = this.#undoing.then(() => {
      const { state } = this.#table.connection;
      return state?.can_undo && !this.move && this.#post("/undo", { version: state.version });
    });
  }

  /** The game has moved on. @param {import("../../lib/types.js").GameEvent | null} event @returns whether by the move on the board */
  conclude(event) {
    const mine = event?.move === this.move;
    if (this.move && !mine) this.#table.board.show(this.#table.state.view);
    this.move = null;
    this.decide?.(false);
    return mine;
  }

  /** @param {string} move one that ends the turn */
  async #reallyEnd(move) {
    const table = this.#table;
    if (move !== "end" && pace().grace) {
      let timer = 0;
      const send = await new Promise((decide) => {
        this.decide = decide;
        timer = setTimeout(decide, pace().grace, true);
        table.prompt.draw();
      });
      clearTimeout(timer);
      this.decide = null;
      if (!send) return false;
    }
    table.prompt.draw();
    for (const check of table.turnChecks) if (!table.signal.aborted && !(await check(move))) return false;
    return true;
  }

  /** @param {string} path @param {object} body */
  async #post(path, body) {
    const { connection, state, prompt } = this.#table;
    try {
      await connection.request(path, { version: state.version, ...body }, { seat: state.seat });
      return true;
    } catch (error) {
      prompt.warn(errorText(error), error instanceof ApiError && error.code === "offline");
      connection.refresh();
      return false;
    }
  }
}
