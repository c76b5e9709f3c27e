import { isForElsewhere } from "../../board/keys.js";
import { attempt } from "../../lib/api.js";
import { announce, button, fill, h, holdOff, iconButton, setVariables } from "../../lib/dom.js";
import { load } from "../../lib/load.js";
import { pace } from "../../lib/settings.js";
import { t } from "../../lib/text.js";

/** The line that says what is expected now, and the buttons beside it. */
export class Prompt {
  #line = h("p", { class: "expected" });
  #warning = "";
  #warnedAt = 0;
  #table;
  #buttons;
  /** Where each button last was. @type {WeakMap<Element, number>} */
  #places = new WeakMap();

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.#table = table;
    const { board, turn, signal, connection } = table;
    this.#buttons = {
      look: iconButton(
        "eye",
        t("table.look"),
        () => board.input.selected && board.input.inspect(board.input.selected),
      ),
      hint: iconButton(
        "bulb",
        t("table.hint"),
        attempt(async () => (await load(import("./hint.js"))).showHint(table)),
      ),
      undo: iconButton("undo", t("table.undo"), () => turn.undo()),
      cancel: button(t("table.take_back"), () => turn.undo(), { kind: "countdown", icon: "undo" }),
      skip: button(t("table.skip"), () => table.skip(), { icon: "forward" }),
      end: button(t("table.end_turn"), () => turn.play("end")),
    };
    fill(
      board.prompt,
      this.#line,
      h("div", { class: "prompt-buttons" }, table.actions, ...Object.values(this.#buttons)),
    );
    connection.on(
      "status",
      () => {
        this.#warning = "";
        this.draw();
      },
      signal,
    );
    board.addEventListener("selection", () => {
      if (board.input.selected) this.#warning = "";
      this.draw();
    });
    board.addEventListener("click", ({ target }) => {
      if (board.active && target instanceof Element && target.closest(".deck"))
        this.warn(t("table.no_need_to_draw"));
    });
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      if (isForElsewhere(event) || event.repeat) return;
      if (event.code === "KeyU" || (event.key === "Escape" && turn.decide)) turn.undo();
      if (event.code === "KeyF" && !this.#buttons.end.hidden) turn.play("end");
    };
    document.addEventListener("keydown", onKey, { signal });
  }

  /** Say why something failed, until the next card is picked or played. @param {string} text @param {boolean} passing true only for now */
  warn(text, passing = false) {
    if (passing) setTimeout(() => this.#warning === text && this.warn(""), 5000);
    this.#warning = text;
    this.#warnedAt = this.#table.state.version;
    if (text) announce(text);
    this.draw();
  }

  draw() {
    const { board, state, turn, connection } = this.#table;
    if (state.version !== this.#warnedAt) this.#warning = "";
    const trouble = connection.online ? this.#warning : t("app.reconnecting");
    this.#line.textContent = trouble || this.expected();
    this.#line.classList.toggle("trouble", Boolean(trouble));
    const { look, hint, undo, cancel, skip, end } = this.#buttons;

    look.hidden = !board.input.selected?.matches(".discards");
    hint.hidden = !(board.active && state.hints);
    undo.hidden = !(board.active && state.can_undo && look.hidden);
    end.hidden = !(board.active && state.view.legal.includes("end"));
    cancel.hidden = !turn.decide;
    skip.hidden = !this.#table.canSkip;
    setVariables(cancel, { grace: `${pace().grace}ms` });
    // Once the extensions have drawn theirs too.
    queueMicrotask(() => {
      for (const each of board.prompt.querySelectorAll("button")) {
        if (this.#places.get(each) !== each.offsetLeft) holdOff(each);
        this.#places.set(each, each.offsetLeft);
      }
    });
  }

  expected() {
    const { board, state, turn, concealed, connection } = this.#table;
    const { legal, turn: seat } = state.view;
    const name = this.#table.name(seat);
    if (state.result) return t("table.round_over");
    if (connection.held.length === 1 && state.seats[connection.held[0]].resigned)
      return t("table.you_resigned");
    const { stand_in, present } = state.seats[seat];
    if (stand_in || !connection.held.includes(seat)) {
      return t(stand_in ? "table.stand_in_plays" : present ? "table.their_turn" : "table.waiting_for", {
        name,
      });
    }
    if (concealed) return t("table.pass_to", { name });
    if (turn.ending) return t("table.ending");
    const { selected } = board.input;
    const moves = selected && !turn.move ? board.input.moves(selected) : legal;
    const can = [
      moves.some((move) => move.includes("-B")) && "build",
      moves.some((move) => move.includes("-D")) && "discard",
    ];
    const options = can.filter(Boolean).join("_") || "nothing";
    if (state.duty && !turn.move && !(selected && moves.length)) return t(`table.${state.duty}`);
    return t(selected ? `table.chosen_${options}` : `table.can_${options}`);
  }
}
