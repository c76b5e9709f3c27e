// What tutorials, puzzles and replays share: the real board, with the coach's note above it.
/** @import { Child } from "../../lib/dom.js" */

import { Board } from "../../board/board.js";
import { errorText } from "../../lib/api.js";
import { announce, fill, h, iconButton } from "../../lib/dom.js";
import { needStyles } from "../../lib/load.js";
import { navigate } from "../../lib/router.js";
import { needText, t } from "../../lib/text.js";

needStyles("shared/table.css", "shared/coach/stage.css");
needText("table", "coach");

/** A place for the coach's words. The board makes room for it, so it covers no card. @param {Child[]} content */
export const coachNote = (...content) =>
  h("section", { class: "coach-note", "aria-label": t("coach.coach"), tabindex: 0 }, ...content);

export class Stage {
  board = new Board();
  note = coachNote();
  title = h("h1");
  /** Places for buttons: in the top bar, and by the hand. */
  tools = h("div", { class: "tools" });
  buttons = h("div", { class: "prompt-buttons" });
  /** @type {Promise<unknown>} */
  #handled = Promise.resolve();
  #line = h("p", { class: "expected" });

  /** @param {HTMLElement} root @param {string} kind a class name */
  constructor(root, kind) {
    const home = iconButton("home", t("app.home"), () => navigate(""));
    fill(this.board.prompt, this.#line, this.buttons);
    fill(
      root,
      h(
        "div",
        { class: `table stage ${kind}` },
        h("header", { class: "bar" }, home, this.title, this.tools),
        h("main", {}, this.note, this.board),
      ),
    );
  }

  /** Take the board's moves one after another, however fast they are made. @param {"move" | "refused"} type @param {(move: string) => unknown} handle */
  on(type, handle) {
    this.board.addEventListener(type, (event) => {
      const { detail } = /** @type {CustomEvent} */ (event);
      this.#handled = this.#handled
        .then(() => this.board.active && handle(detail))
        .catch((error) => this.warn(errorText(error)));
    });
  }

  /** Say what is expected now. @param {string} text */
  expect(text) {
    this.#line.textContent = text;
    this.#line.classList.remove("trouble");
  }

  /** Say why a move was not made. @param {string} text */
  warn(text) {
    this.#line.textContent = text;
    this.#line.classList.add("trouble");
    announce(text);
  }
}
