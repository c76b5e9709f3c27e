// Advice at a table: a note above the board, and numbered marks on the cards.
/** @import { Table } from "./table.js" */
import { announce, fill, h, iconButton } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { drawLine } from "../../shared/coach/line.js";
import { coachNote } from "../../shared/coach/stage.js";
import { sentences } from "../../shared/coach/words.js";

/** Takes away the advice on show. */
let dismiss = () => {};

/** Show advice for the state on show. It stays for as long as the player follows it. @param {Table} table @param {import("../../lib/types.js").Advice} advice */
export function showAdvice(table, { line, reasons }) {
  dismiss();
  const { board } = table;
  const showing = new AbortController();
  const left = [...line];
  let { version } = table.state;
  const names = table.state.seats.map((seat) => seat.name);
  const why = sentences(reasons, names);
  const moves = h("p");

  const close = () => {
    showing.abort();
    note.remove();
    board.highlight();
  };
  const mark = () => {
    board.highlight(left);
    fill(moves, drawLine(table.state.view, left));
  };
  const actOut = async () => {
    if (table.turn.move) return;
    table.redraw();
    board.input.select(null);
    await board.preview(left);
  };
  const note = coachNote(
    h("div", { class: "speech" }, h("p", {}, why), moves),
    h(
      "div",
      { class: "note-buttons" },
      iconButton("close", t("coach.close_hint"), close),
      iconButton("play", t("coach.show_me"), actOut),
    ),
  );
  const follow = () => {
    const { state } = table;
    if (state.version === version) return;
    const followed = state.version === version + 1 && state.event?.move === left.shift();
    version = state.version;
    if (followed && left.length) mark();
    else close();
  };

  dismiss = close;
  table.addEventListener("shown", follow, { signal: showing.signal });
  board.before(note);
  mark();
  announce(`${why} ${moves.textContent}`);
}

/** @param {Table} table */
export async function showHint(table) {
  const hint = await table.connection.request("/hint", {}, { seat: table.state.seat });
  if (hint.version === table.state.version && !table.turn.move) showAdvice(table, hint);
}
