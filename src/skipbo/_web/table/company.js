// What a table needs only when several people are at it.
/** @import { Table } from "./table.js" */

import { avatar } from "../board/cards.js";
import { attempt } from "../lib/api.js";
import { closeDialogs, openDialog } from "../lib/dialog.js";
import { button, h, refill } from "../lib/dom.js";
import { needStyles } from "../lib/load.js";
import { needText, t } from "../lib/text.js";
import { addChat } from "./chat.js";

needStyles("table/extras.css");
needText("company");

/** Pass-and-play: a screen between turns. Closing it leaves the hand face down. @param {Table} table @returns what to do on each state */
function passAndPlay(table) {
  const reveal = () => {
    closeDialogs();
    table.revealed = table.state.seat;
    table.redraw();
  };
  const showCards = button(t("company.show_cards"), reveal, { kind: "primary" });
  showCards.hidden = true;
  table.actions.append(showCards);
  return () => {
    const { view, seat, result } = table.state;
    const due = table.concealed && view.turn === seat && !result;
    if (due && showCards.hidden) {
      const name = table.name(view.turn);
      const confirm = button(t("company.i_am", { name }), reveal, { kind: "primary" });
      closeDialogs();
      openDialog(
        t("company.pass_on"),
        "curtain",
        avatar(name, view.turn),
        h("h3", {}, t("table.pass_to", { name })),
        confirm,
      );
      confirm.focus();
    }
    showCards.hidden = !due;
  };
}

/** Buttons to hand an absent player's seat to a bot, and to take one's own back. @param {Table} table */
function standIns(table) {
  const { connection } = table;
  const place = h("div", { class: "extra-actions" });
  table.actions.append(place);
  /** @param {string} key @param {number} seat @param {boolean} on */
  const offer = (key, seat, on) =>
    button(
      t(key),
      attempt(() =>
        connection.request(`/seats/${seat}/stand-in`, { on }, { seat: on ? table.state.host : seat }),
      ),
    );
  return () => {
    const { seats, view, result } = table.state;
    const mine = connection.held.find((seat) => seats[seat]?.stand_in);
    const stuck = connection.isHost && !result && !seats[view.turn].present && !seats[view.turn].stand_in;
    refill(place, [mine, stuck && view.turn], () => [
      mine !== undefined
        ? offer("company.i_am_back", mine, false)
        : stuck && offer("company.let_bot_play", view.turn, true),
    ]);
  };
}

/** The turn timer, once it is down to minutes. @param {Table} table */
function addClock(table) {
  const clock = h("span", {
    class: "clock",
    role: "timer",
    "aria-label": t("company.time_left"),
    hidden: true,
  });
  table.tools.prepend(clock);
  let deadline = Infinity;
  const tick = () => {
    const seconds = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
    clock.hidden = seconds >= 3600;
    clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    clock.classList.toggle("urgent", seconds <= 10);
  };
  const wind = () => {
    deadline = performance.now() + 1000 * (table.connection.state?.time_left ?? Infinity);
    tick();
  };
  table.connection.on("state", wind, table.signal);
  wind();
  const timer = setInterval(tick, 500);
  table.signal.addEventListener("abort", () => clearInterval(timer));
}

/** Tell a watcher that they are one, and keep a TV awake where the browser can. @param {Table} table */
function addWatching({ tools, state, signal }) {
  tools.prepend(h("span", { class: "watching muted" }, t("company.watching", { code: state.code })));
  const stayAwake = async () => {
    const lock = await navigator.wakeLock?.request().catch(() => null);
    signal.addEventListener("abort", () => lock?.release());
  };
  document.addEventListener("visibilitychange", stayAwake, { signal });
  stayAwake();
}

/** @param {Table} table */
export async function attach(table) {
  for (const update of [passAndPlay(table), standIns(table)]) {
    table.addEventListener("shown", update);
    update();
  }
  addClock(table);
  if (table.state.seat === null) addWatching(table);
  await addChat(table);
}
