/** @import { Dealt, State } from "../../lib/types.js" */

import { Board } from "../../board/board.js";
import { drawRace } from "../../board/race.js";
import { sound } from "../../board/sound.js";
import { attempt, recover, toast } from "../../lib/api.js";
import { announce, fill, h, iconButton, pause } from "../../lib/dom.js";
import { load, needStyles } from "../../lib/load.js";
import { navigate } from "../../lib/router.js";
import { pace } from "../../lib/settings.js";
import { needText, t } from "../../lib/text.js";
import { isMatch } from "../../shared/goal.js";
import { EXTENSIONS } from "./extensions.js";
import { Log } from "./log.js";
import { playersOf } from "./players.js";
import { Prompt } from "./prompt.js";
import { Turn } from "./turn.js";

needStyles("shared/table.css");
needText("table");

/** With more states than this waiting, the table stops animating and catches up. */
const BACKLOG = 60;

/** The table screen. It shows the server's states one after another, and fires "shown" after each. */
export class Table extends EventTarget {
  board = new Board();
  /** Places for extensions: buttons in the top bar and by the hand, and a line of news. */
  tools = h("div", { class: "tools" });
  actions = h("div", { class: "extra-actions" });
  news = h("p", { class: "news" });
  /** Asked before a move that ends the turn is sent; false takes it back. @type {((move: string) => Promise<boolean>)[]} */
  turnChecks = [];

  /** Whether the device has been shared since a hand was last shown, and for which turn that was. */
  #shared = false;
  #revealed = "";
  #skipping = false;
  #endRest = () => {};
  #title = h("h1");
  #dock = h("aside", { class: "dock", hidden: true });
  /** @type {Dealt[]} */
  #queue = [];
  #extensions = EXTENSIONS;
  #wasMyTurn = false;

  /** @param {HTMLElement} root @param {import("../../shared/connection.js").Connection} connection @param {Dealt} state @param {AbortSignal} signal */
  constructor(root, connection, state, signal) {
    super();
    this.connection = connection;
    /** The state on show, which trails the connection's while cards glide. */
    this.state = state;
    this.signal = signal;
    this.log = new Log(this);
    this.turn = new Turn(this);
    this.prompt = new Prompt(this);
    const bar = h(
      "header",
      { class: "bar" },
      iconButton("home", t("app.home"), () => navigate("")),
      this.#title,
      this.news,
      this.tools,
      iconButton("log", t("table.log"), () => this.toggleDock(t("table.log"), this.log.element)),
      iconButton(
        "help",
        t("app.rules"),
        attempt(async () => (await load(import("../../dialogs/rules.js"))).showRules(this.state)),
      ),
      iconButton(
        "menu",
        t("table.menu"),
        attempt(async () => (await load(import("./menu.js"))).showMenu(this)),
      ),
    );
    fill(root, h("div", { class: "table" }, bar, h("main", {}, this.board), this.#dock));
    this.log.follow(state, false);
    this.redraw(true);
  }

  /** Queue a state to be shown. @param {State} state */
  async receive(state) {
    if (this.#queue.push(/** @type {Dealt} */ (state)) > 1) return;
    while (this.#queue.length && !this.signal.aborted) {
      await this.#present(this.#queue[0]).catch(reportError);
      this.#queue.shift();
    }
  }

  /** A seat's name. @param {number} seat */
  name(seat) {
    return this.state.seats[seat].name;
  }

  /** Names the turn on show, and whose hand goes with it. */
  get turnKey() {
    const { deal, view, seat, result } = this.state;
    return [deal, view.turns, seat, Boolean(result)].join();
  }

  /** Whether the hand is hidden while the device is passed on. */
  get concealed() {
    this.#shared ||= this.connection.held.length > 1;
    return this.#shared && this.#revealed !== this.turnKey;
  }

  /** Show the hand for one turn. If that turn is already over, nothing shows. @param {string} turnKey */
  reveal(turnKey) {
    this.#revealed = turnKey;
    this.#shared = this.connection.held.length > 1;
    this.redraw();
  }

  get #botIsPlaying() {
    const { seats, view, result } = this.state;
    return !result && Boolean(seats[view.turn].bot || seats[view.turn].stand_in);
  }

  get canSkip() {
    return this.#botIsPlaying && !this.#skipping && this.state.seat !== null && pace().glide > 0;
  }

  /** Go straight to the next person's turn. */
  skip() {
    this.#skipping = true;
    this.#endRest();
    this.prompt.draw();
  }

  /** Open a panel beside the board, which makes room for it, or close it. @param {string} title @param {HTMLElement} content */
  toggleDock(title, content) {
    const dock = this.#dock;
    dock.hidden = dock.contains(content);
    dock.ariaLabel = title;
    if (dock.hidden) return fill(dock);
    const close = iconButton("close", t("app.close"), () => this.toggleDock(title, content));
    dock.onkeydown = ({ key }) => {
      if (key === "Escape") close.click();
    };
    fill(dock, h("div", { class: "dialog-head" }, h("h2", {}, title), close), content);
    close.focus({ preventScroll: true });
    return dock;
  }

  /** Draw everything from the state on show. @param {boolean} dealing */
  redraw(dealing = false) {
    if (this.signal.aborted) return;
    const { state, board } = this;
    const { view, seat, result, round, target, rounds } = state;
    const options = {
      players: playersOf(state),
      seat,
      readOnly: Boolean(result) || this.turn.ending,
      concealed: this.concealed,
    };
    board[dealing ? "deal" : "show"](this.turn.move ? board.view : view, options);
    board.dataset.version = String(state.version);
    this.#title.textContent = target
      ? t("table.round_of_match", { round, target })
      : isMatch(state)
        ? t("table.round_of", { round, rounds: rounds ?? 1 })
        : (state.title ?? t(`app.preset_${state.preset}`));
    drawRace(board.left, { ...state, scores: isMatch(state) ? state.scores : [] });
    this.prompt.draw();

    const myTurn = view.turn === seat && !result;
    document.title = myTurn ? t("table.title_your_turn") : "skipbo";
    if (myTurn && !this.#wasMyTurn) sound("turn");
    this.#wasMyTurn = myTurn;

    const due = this.#extensions.filter(([needed]) => needed(this));
    this.#extensions = this.#extensions.filter((extension) => !due.includes(extension));
    for (const [, importExtension] of due) {
      load(importExtension())
        .then(({ attach }) => this.signal.aborted || attach(this))
        .catch(recover);
    }
    this.dispatchEvent(new Event("shown"));
  }

  /** @param {Dealt} state */
  async #present(state) {
    const before = this.state;
    const event = state.deal === before.deal && state.version === before.version + 1 ? state.event : null;
    const landed = state.version !== before.version && this.turn.conclude(event);
    const animated = event && !document.hidden && !this.#skipping && this.#queue.length < BACKLOG;
    this.log.follow(state, Boolean(event));
    if (animated) {
      if (!landed) await this.board.land(event);
      await this.board.settle(event, state.view);
      if (state.result) await pause(2 * pace().glide);
    }
    this.state = state;
    this.redraw(state.deal !== before.deal);
    const passed = state.view.turn !== before.view.turn;
    if (!state.result && (passed || state.deal !== before.deal)) announce(this.prompt.expected());
    if (this.#skipping && !this.#botIsPlaying) {
      this.#skipping = false;
      if (!state.result) toast(this.log.botsTurns());
    } else if (animated && !this.#skipping && state.view.turn !== state.seat) {
      await new Promise((resolve) => {
        this.#endRest = () => resolve(null);
        setTimeout(resolve, pace().rest * (passed ? 2 : 1));
      });
    }
  }
}
