// The player's own moves: shown at once, then sent until they are answered, and put back if they are refused.
import { persist } from "../../api/calls.js";
import { foresee } from "../../board/moves.js";
import { sentences } from "../../panels/advice.js";
import { pace, settings } from "../../state/storage.js";
import { flush } from "../../state/store.js";
import { newest } from "../../state/table.js";
import { announce, button, openDialog } from "../../ui/elements.js";
import { h } from "../../ui/render.js";
import { errorText, percent, t } from "../../ui/text.js";

export class Turn {
  /** @type {Promise<unknown>} */
  #undoing = Promise.resolve();
  /** Whether the tutor has spoken in this turn. It offers one second try. */
  #warnedIn = "";
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    const { board, signal } = session;
    const moveOf = (/** @type {Event} */ event) => /** @type {CustomEvent} */ (event).detail;
    board.addEventListener("move", (event) => this.play(moveOf(event)));
    // Only the server knows the rules, so it is asked why. An illegal move changes nothing.
    board.addEventListener("refused", (event) => this.#send(moveOf(event)).catch(this.#refuse));
    board.addEventListener("selection", () => session.set(board.input.selected ? { warning: null } : {}));
    board.addEventListener("click", ({ target }) => {
      if (board.active && /** @type {Element} */ (target).closest(".deck"))
        this.#warn(t("table.no_need_to_draw"));
    });
    const leaving = () => session.state.move && session.hurry();
    addEventListener("visibilitychange", leaving, { signal });
    signal.addEventListener("abort", leaving);
  }

  /** @param {string} text a move */
  async play(text) {
    const session = this.#session;
    const { shown, move } = session.state;
    if (move) return;
    const [id, ends] = [{}, !text.includes("B")];
    const isOn = () => session.state.move?.id === id;
    /** @param {NonNullable<Table["move"]>["stage"]} stage */
    const enter = (stage) => session.set({ move: { id, text, stage }, warning: null });
    const grace = text.includes("-D") && pace().grace;
    enter(grace ? "grace" : "sent");
    flush();
    session.board.land(foresee(session.board.view, text));
    if (grace) await session.wait(grace);
    if (isOn()) enter("sent");
    const send = () =>
      this.#send(text, shown).catch((error) => {
        if (error.code !== "offline") throw error;
        if (isOn()) enter("unsent");
        session.feed.refresh();
        throw error;
      });
    try {
      if (ends && isOn() && !(await this.#passesTutor(text))) return;
      const isMade = await persist(async () => isOn() && send());
      if (ends && isMade) this.#warnedIn = "";
    } catch (error) {
      // If only the answer was lost, the move stands, and the next state shows it.
      const hasArrived =
        session.state.move?.stage === "unsent" && /** @type {any} */ (error).code === "stale_version";
      if (hasArrived || !isOn()) return session.feed.refresh();
      session.set({ move: null });
      this.#refuse(error);
    }
  }

  /** Take back the last move, or a discard that still waits. */
  undo() {
    const session = this.#session;
    if (session.state.move?.stage === "grace") return session.set({ move: null });
    // One at a time, each from the state that the last one left.
    this.#undoing = this.#undoing.then(async () => {
      const { can_undo, version } = newest(session.state);
      const isPossible = can_undo && !session.state.move;
      return isPossible && session.call("POST tables/{code}/undo", { body: { version } }).catch(this.#refuse);
    });
  }

  async hint() {
    const session = this.#session;
    const advice = await session.call("POST tables/{code}/hint");
    if (advice.version === session.state.shown.version && !session.state.move) session.set({ advice });
  }

  /** @param {string} move */
  #send(move, { version, seat } = this.#session.state.shown) {
    return this.#session.call("POST tables/{code}/moves", { body: { version, move }, by: seat });
  }

  /** @param {string} text @param {string[]} [named] */
  #warn(text, named) {
    this.#session.set({ warning: { text, named } });
    announce(text);
  }

  /** @param {any} error */
  #refuse = (error) => {
    const { code, params } = error;
    const hasNoWilds = code === "needs_one_to_start" && this.#session.state.shown.rules.wilds === 0;
    this.#warn(
      hasNoWilds ? t("rules.start_no_wilds") : errorText(error),
      code === "pile_needs" ? [`B${params.pile}`] : [],
    );
    this.#session.feed.refresh();
  };

  /** Before a turn ends with a large mistake, the tutor says so and offers to go back. @param {string} move */
  async #passesTutor(move) {
    const session = this.#session;
    const { deal, version, view, seats, solo } = session.state.shown;
    const turn = `${deal}/${view.turns}`;
    if (!settings.tutor || !solo || this.#warnedIn === turn || session.signal.aborted) return true;
    // A tutor who cannot be reached must not hold up the game.
    const found = await session
      .call("POST tables/{code}/tutor", { body: { version, move } })
      .catch(() => null);
    if (!found?.mistake || session.signal.aborted) return true;
    this.#warnedIn = turn;
    const { chance, cost, faults, at } = found.mistake;
    const why = sentences(
      faults,
      seats.map(({ name }) => name),
    );
    const answer = await openDialog(t("advice.tutor_title"), "tutor", (close) => [
      h("p", {}, t("advice.tutor_cost", { best: percent(chance), played: percent(chance - cost) })),
      why && h("p", {}, why),
      button(t("advice.tutor_retry"), close, { kind: "primary", icon: "undo" }),
      button(t("advice.tutor_show"), () => close("show"), { icon: "bulb" }),
      button(t("advice.tutor_keep"), () => close("keep")),
    ]);
    if (answer === "keep") return true;
    let state = newest(session.state);
    while (state.moves > at)
      state = await session.call("POST tables/{code}/undo", { body: { version: state.version } });
    session.set({
      move: null,
      advice: answer === "show" ? { ...found.mistake, version: state.version } : null,
    });
    return false;
  }
}
