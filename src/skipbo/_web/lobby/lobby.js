/** @import { Info, Rules, State } from "../lib/types.js" */
/** @import { Connection } from "../table/connection.js" */

import { houseRules, presetField, stockField, targetField, teamsField } from "../home/rules-form.js";
import { attempt, serverInfo } from "../lib/api.js";
import { button, fill, h, iconButton, refill } from "../lib/dom.js";
import { choice, redraw, toggle } from "../lib/form.js";
import { load } from "../lib/load.js";
import { navigate, route } from "../lib/router.js";
import { remember } from "../lib/storage.js";
import { t } from "../lib/text.js";
import { placesOf, reseat, seatList } from "./seating.js";
import { invitation } from "./share.js";
import { timerField } from "./table-fields.js";

/** A table before the deal. The host changes it, and everyone sees the changes. */
export class Lobby {
  #element = h("main", { class: "lobby" });
  #seats = h("section", { class: "sheet" });
  #rules = h("fieldset", { class: "sheet" });
  #start = h("div", { class: "start" });
  #drawn = "";
  #connection;
  #info;

  /** @param {HTMLElement} root @param {Connection} connection @param {AbortSignal} signal */
  static async open(root, connection, signal) {
    const [info, invite] = await Promise.all([serverInfo(), invitation(connection.code)]);
    const lobby = new Lobby(connection, info);
    if (signal.aborted) return lobby;
    const offline = h("p", { class: "notice", role: "status", hidden: true }, t("app.reconnecting"));
    connection.on("status", () => offline.toggleAttribute("hidden", connection.online), signal);
    const showRules = attempt(async () =>
      (await load(import("../pages/rules.js"))).showRules(lobby.#state.rules),
    );
    const head = [
      iconButton("home", t("app.home"), () => navigate("")),
      h("h1", {}, t("lobby.title")),
      offline,
      iconButton("help", t("app.rules"), showRules),
    ];
    const inviting = h("section", { class: "sheet" }, h("h2", {}, t("lobby.invite")), invite);
    fill(
      root,
      fill(lobby.#element, h("header", {}, ...head), inviting, lobby.#seats, lobby.#rules, lobby.#start),
    );
    lobby.receive();
    return lobby;
  }

  /** @param {Connection} connection @param {Info} info */
  constructor(connection, info) {
    this.#connection = connection;
    this.#info = info;
  }

  get #state() {
    return /** @type {State} */ (this.#connection.state);
  }

  receive() {
    const state = this.#state;
    const { seats, host, version } = state;
    // Drawing again closes an open drop-down, so it waits for a real change.
    const shows = JSON.stringify([seats, host, version]);
    if (shows === this.#drawn) return;
    this.#drawn = shows;
    const list = seatList(this.#connection, state, this.#info, (change) =>
      this.#patch({ ...change, version }),
    );
    redraw(this.#seats, h("h2", {}, t("lobby.players")), ...list);
    this.#element.dataset.version = String(version);
    this.#drawRules();
    refill(this.#start, shows, () => this.#startControls());
  }

  /** @param {object} change */
  async #patch(change) {
    try {
      await this.#connection.request("", change, { seat: this.#state.host, method: "PATCH" });
    } catch (error) {
      // Put the controls back as the table really is.
      this.#drawn = "";
      this.receive();
      throw error;
    }
  }

  #drawRules() {
    const { rules, seats, starter, target, timer, hints, solo } = this.#state;
    /** @param {object} change */
    const save = (change) => attempt(() => this.#patch(change))();
    /** @param {Rules} next */
    const setRules = (next) => save({ rules: next });
    /** @type {[number | null, string][]} */
    const starters = seats.flatMap((seat, index) => (seat ? [[index, seat.name]] : []));
    this.#rules.disabled = !this.#connection.isHost;
    this.#rules.ariaLabel = t("home.rules");
    redraw(
      this.#rules,
      h("h2", {}, t("home.rules")),
      presetField(rules, this.#info, setRules),
      teamsField(rules, setRules),
      stockField(rules, setRules),
      choice("starter", t("home.starter"), starter, [[null, t("home.random")], ...starters], (seat) =>
        save({ starter: seat }),
      ),
      targetField(target, (points) => save({ target: points })),
      timerField(timer, (seconds) => save({ timer: seconds })),
      !solo && toggle("hints", t("lobby.hints"), hints, (on) => save({ hints: on })),
      houseRules(rules, this.#info, setRules),
    );
  }

  #startControls() {
    const connection = this.#connection;
    const state = this.#state;
    const taken = placesOf(state).filter((place) => place.who);
    const full = taken.length === state.seats.length;
    if (!connection.isHost) {
      const leave = attempt(async () => {
        await connection.leave();
        remember(`seats.${connection.code}`, {});
        await navigate("");
      });
      const join = () => {
        history.replaceState(null, "");
        route();
      };
      const waiting = t("lobby.waiting_for_host", { name: state.seats[state.host]?.name ?? "" });
      return [
        h("p", {}, waiting),
        connection.held.length
          ? button(t("lobby.leave"), leave)
          : !full && button(t("lobby.take_seat"), join, { kind: "primary" }),
      ];
    }
    const start = attempt(async () => {
      if (!full) await this.#patch({ ...reseat(taken, state, this.#info), version: state.version });
      await connection.request("/start", {}, { seat: this.#state.host });
    });
    const obstacle = taken.length < 2 ? "lobby.need_two" : state.rules.teams && !full && "lobby.need_pairs";
    if (obstacle) return [h("p", {}, t(obstacle))];
    return [button(t("lobby.start", { count: taken.length }), start, { kind: "primary", icon: "play" })];
  }
}
