/** @import { Info, State } from "../../lib/types.js" */
/** @import { Connection } from "../../shared/connection.js" */

import { attempt, OFFLINE, serverInfo } from "../../lib/api.js";
import { button, fill, h, iconButton, refill } from "../../lib/dom.js";
import { choice, redraw, toggle } from "../../lib/form.js";
import { load, needStyles } from "../../lib/load.js";
import { navigate, route } from "../../lib/router.js";
import { t } from "../../lib/text.js";
import { claimButton } from "../../shared/claims.js";
import { goalOf } from "../../shared/goal.js";
import { askTitle, joinButton, sitOutButton, standingsButton, titleLabel } from "../../shared/lasting.js";
import { notificationSwitch } from "../../shared/notifications.js";
/** @import { Draft } from "./draft.js" */
import { ruleFields, usualStock } from "../../shared/rules-form.js";
import { invitation } from "../../shared/share.js";
import { timerField } from "../../shared/table-fields.js";
import { leaveTable } from "../../shared/who.js";
import { bodyOf, draftOf } from "./draft.js";
import { seatList } from "./seating.js";

needStyles("screens/lobby/lobby.css");

/** How others come to the table. @param {string} code */
const waysIn = async (code) =>
  OFFLINE
    ? [
        h("h2", {}, t("lobby.guest_title")),
        h("p", {}, t("offline.one_device")),
        h("p", { class: "muted" }, t("offline.many_devices")),
      ]
    : [h("h2", {}, t("lobby.invite")), await invitation(code)];

/** A table before the deal. The host changes it, and everyone sees the changes. */
export class Lobby {
  #element = h("main", { class: "lobby" });
  #title = h("h1");
  #lasting = h("div", { class: "actions" });
  #seats = h("section", { class: "sheet" });
  #rules = h("fieldset", { class: "sheet" });
  #start = h("div", { class: "start" });
  /** @type {Map<string, string>} */
  #drawn = new Map();
  /** @type {Draft | undefined} */
  #draft;
  /** @type {Promise<unknown>} */
  #sending = Promise.resolve();
  #connection;
  #info;

  /** @param {HTMLElement} root @param {Connection} connection @param {AbortSignal} signal */
  static async open(root, connection, signal) {
    const [info, invite] = await Promise.all([serverInfo(), waysIn(connection.code)]);
    const lobby = new Lobby(connection, info);
    if (signal.aborted) return lobby;
    const offline = h("p", { class: "notice", role: "status", hidden: true }, t("app.reconnecting"));
    connection.on("status", () => offline.toggleAttribute("hidden", connection.online), signal);
    const showRules = attempt(async () =>
      (await load(import("../../dialogs/rules.js"))).showRules(lobby.#state),
    );
    const head = [
      iconButton("home", t("app.home"), () => navigate("")),
      lobby.#title,
      offline,
      iconButton("help", t("app.rules"), showRules),
    ];
    const inviting = h("section", { class: "sheet" }, ...invite, lobby.#lasting, notificationSwitch());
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
    const { seats, rules, preset, starter, timer, hints, host, owner } = state;
    const { held, isHost } = this.#connection;
    const { title, deal } = state;
    fill(this.#title, h("bdi", {}, title ?? t("lobby.title")));
    refill(this.#lasting, [title, isHost], () => [
      title && deal > 0 && standingsButton(this.#connection),
      isHost &&
        button(
          titleLabel(state),
          attempt(() => askTitle(this.#connection)),
          { icon: "pen" },
        ),
    ]);
    this.#lasting.hidden = !this.#lasting.childElementCount;
    if (this.#changed("seats", [seats, rules, host, owner, held])) {
      const list = seatList(this.#connection, state, this.#info, (change) => this.#edit(change));
      redraw(this.#seats, h("h2", {}, t("lobby.players")), ...list);
    }
    const people = seats.map((seat) => seat && [seat.id, seat.name]);
    if (this.#changed("rules", [people, rules, preset, starter, goalOf(state), timer, hints, isHost]))
      this.#drawRules();
    this.#element.dataset.version = String(state.version);
    refill(this.#start, [seats, host, rules.teams, title], () => this.#startControls());
  }

  /** Drawing a part again closes its open drop-down, so it waits for a change that shows there. @param {string} part @param {unknown} shows */
  #changed(part, shows) {
    const before = this.#drawn.get(part);
    return this.#drawn.set(part, JSON.stringify(shows)).get(part) !== before;
  }

  /** Send changes one after another, each made from the table as it is by then. @param {() => object} makeBody */
  #patch(makeBody) {
    const connection = this.#connection;
    const send = () => connection.request("", makeBody(), { seat: this.#state.host, method: "PATCH" });
    const sent = this.#sending.then(send).catch(async (error) => {
      if (error.code !== "stale_version") throw error;
      await connection.request("");
      return send();
    });
    this.#sending = sent.catch(() => {
      // Put the controls back as the table really is.
      this.#drawn.clear();
      this.receive();
    });
    return sent;
  }

  /** @param {(draft: Draft) => unknown} change */
  #edit(change) {
    return this.#patch(() => {
      this.#draft = draftOf(this.#state, this.#info, this.#draft);
      change(this.#draft);
      return { ...bodyOf(this.#draft, this.#info), version: this.#state.version };
    });
  }

  #drawRules() {
    const { seats, starter, timer, hints, solo } = this.#state;
    /** @param {object} change */
    const save = (change) => attempt(() => this.#patch(() => change))();
    /** @param {(draft: Draft) => unknown} change */
    const edit = (change) => attempt(() => this.#edit(change))();
    const fields = ruleFields(
      this.#state,
      this.#info,
      edit,
      this.#connection.isHost ? () => this.#drawRules() : null,
    );
    /** @type {[number | null, string][]} */
    const starters = seats.flatMap((seat, index) => (seat ? [[index, seat.name]] : []));
    this.#rules.disabled = !this.#connection.isHost;
    this.#rules.ariaLabel = t("home.rules");
    redraw(
      this.#rules,
      h("h2", {}, t("home.rules")),
      fields.presets,
      fields.teams,
      fields.stock,
      choice("starter", t("home.starter"), starter, [[null, t("home.random")], ...starters], (seat) =>
        edit((draft) => Object.assign(draft, { starter: seats[seat ?? -1]?.id })),
      ),
      ...fields.goal,
      timerField(timer, (seconds) => save({ timer: seconds })),
      !solo && toggle("hints", t("lobby.hints"), hints, (on) => save({ hints: on })),
      ...fields.houseRules,
    );
  }

  #startControls() {
    const connection = this.#connection;
    const { seats, host, rules, title, deal } = this.#state;
    const count = seats.filter(Boolean).length;
    const full = count === seats.length;
    const leave = title
      ? sitOutButton(connection)
      : button(
          t("lobby.leave"),
          attempt(() => leaveTable(connection)),
        );
    const mayDeal = connection.isHost || (title && deal > 0 && connection.held.length > 0);
    if (!mayDeal) {
      const join = () => {
        history.replaceState(null, "");
        route();
      };
      const waiting = h("p", {}, t("lobby.waiting_for_host", { name: seats[host ?? -1]?.name ?? "" }));
      if (connection.held.length) return [waiting, leave];
      const claim = claimButton(this.#state);
      if (!full) return [waiting, button(t("lobby.take_seat"), join, { kind: "primary" }), claim];
      return [joinButton(connection) || waiting, claim];
    }
    const start = attempt(async () => {
      if (!connection.isHost) return connection.request("/next", { deal });
      await this.#edit((draft) => {
        // The stock stays as shown, although the preset's may differ for fewer seats.
        draft.changes.stock = usualStock(this.#state.rules);
        draft.seats = draft.seats.filter(Boolean);
      });
      await connection.request("/start", {}, { seat: this.#state.host });
    });
    const obstacle = count < 2 ? "lobby.need_two" : rules.teams && !full && "lobby.need_pairs";
    if (obstacle) return [h("p", {}, t(obstacle)), leave];
    return [button(t("lobby.start", { count }), start, { kind: "primary", icon: "play" }), leave];
  }
}
