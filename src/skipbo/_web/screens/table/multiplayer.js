// What a table needs only when several people are at it.
/** @import { Table } from "./table.js" */

import { avatar } from "../../board/cards.js";
import { attempt, OFFLINE } from "../../lib/api.js";
import { closeDialogs, confirmed, isTyping, openDialog } from "../../lib/dialog.js";
import { button, h, holdOff, refill } from "../../lib/dom.js";
import { needStyles } from "../../lib/load.js";
import { needText, t } from "../../lib/text.js";
import { claimButton } from "../../shared/claims.js";
import { isSlow, roughly } from "../../shared/timer.js";
import { addChat } from "./chat.js";
import { addRecap } from "./recap.js";

needStyles("screens/table/extras.css");
needText("multiplayer");

/** Pass-and-play: a screen between turns. Closing it leaves the hand face down. @param {Table} table @returns what to do on each state */
function passAndPlay(table) {
  /** The turn that the curtain has been raised for. */
  let raisedFor = "";
  /** @type {HTMLDialogElement | undefined} */
  let curtain;

  function raise() {
    const { turnKey } = table;
    const seat = table.state.view.turn;
    const name = table.name(seat);
    const reveal = () => {
      closeDialogs();
      table.reveal(turnKey);
    };
    const confirm = button(t("multiplayer.i_am", { name }), reveal, { kind: "primary" });
    closeDialogs();
    curtain = openDialog(
      t("multiplayer.pass_on"),
      "curtain",
      avatar(name, seat),
      h("h3", {}, t("table.pass_to", { name })),
      confirm,
    );
    holdOff(confirm);
    confirm.focus();
  }

  const showCards = button(t("multiplayer.show_cards"), raise, { kind: "primary" });
  table.actions.append(showCards);
  return () => {
    const { view, seat, seats, result } = table.state;
    const due =
      table.concealed && view.turn === seat && !seats[seat].stand_in && !result ? table.turnKey : "";
    showCards.hidden = !due;
    if (due === raisedFor) return;
    raisedFor = due;
    curtain?.close();
    if (due && !isTyping()) raise();
  };
}

/** Let a bot play for someone, once that is confirmed, or stop it. @param {Table} table @param {number} seat @param {boolean} on */
export async function setStandIn(table, seat, on) {
  const { connection } = table;
  const warning = t("multiplayer.let_bot_play_sure", { name: table.name(seat) });
  if (on && !(await confirmed(t("multiplayer.stand_in_title"), warning, t("multiplayer.let_bot_play"))))
    return;
  const own = table.state.seats[seat].id in connection.tokens;
  await connection.request(`/seats/${seat}/stand-in`, { on }, { seat: own ? seat : table.state.host });
}

/** Buttons to hand an absent player's seat to a bot, and to get one's own back. @param {Table} table */
function standIns(table) {
  const { connection } = table;
  const place = h("div", { class: "extra-actions" });
  table.actions.append(place);
  return () => {
    const { seats, seat, view, result, timer, time_left } = table.state;
    if (seat === null) return refill(place, seats, () => [claimButton(table.state)]);
    const mine = connection.held.find(
      (held) => seats[held]?.stand_in && !seats[held].resigned && !seats[held].missed,
    );
    const away = !result && !seats[view.turn].present && !seats[view.turn].stand_in;
    const stuck = connection.isHost && away && !(isSlow(timer) && time_left !== null);
    const back = connection.held.length > 1 ? "multiplayer.is_back" : "multiplayer.i_am_back";
    refill(place, [mine, stuck && view.turn], () => [
      mine !== undefined
        ? button(
            t(back, { name: table.name(mine) }),
            attempt(() => setStandIn(table, mine, false)),
          )
        : stuck &&
          button(
            t("multiplayer.let_bot_play"),
            attempt(() => setStandIn(table, view.turn, true)),
          ),
    ]);
  };
}

/** The turn timer. @param {Table} table */
function addClock(table) {
  const clock = h("span", {
    class: "clock",
    role: "timer",
    "aria-label": t("multiplayer.time_left"),
    hidden: true,
  });
  table.tools.prepend(clock);
  let deadline = Infinity;
  const tick = () => {
    const seconds = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
    clock.hidden = seconds === Infinity;
    if (clock.hidden) return;
    clock.textContent =
      seconds >= 3600
        ? roughly(seconds, "short")
        : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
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
  tools.prepend(h("span", { class: "watching muted" }, t("multiplayer.watching", { code: state.code })));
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
  else addRecap(table);
  if (!OFFLINE) await addChat(table);
}
