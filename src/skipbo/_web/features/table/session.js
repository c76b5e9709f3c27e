// A visit to a table: it follows the server's states, and shows them one after another while the cards glide.
import { ApiError, api, pause } from "../../api/calls.js";
import { Feed } from "../../api/feed.js";
import { Board } from "../../board/board.js";
import { describe } from "../../board/frame.js";
import { sound } from "../../board/sound.js";
import { household, pace, stored } from "../../state/storage.js";
import { closeDialogs, flush, Page } from "../../state/store.js";
import { advanced, held, interruption, logged, newest, received, stepBetween } from "../../state/table.js";
import { load, noteBuild, route, showFailure } from "../../ui/app.js";
import { announce, isTyping, pick, toast } from "../../ui/elements.js";
import { loadText, shownName, soloName, t } from "../../ui/text.js";
import { followProgress } from "./progress.js";
import { isCheered } from "./result.js";
import { expectation, momentOf, remark, skipped } from "./words.js";

/** With more states than this waiting, the table stops animating and catches up. */
const BACKLOG = 60;

/** What only a table with other people can need. It is there before such a table shows. */
export const loadCompany = () =>
  load(import("./company/company.js"), ["features/table/company/company.css"], loadText("company"));

/** @extends {Page<Table>} */
export class Session extends Page {
  board = new Board();
  /** @type {Awaited<ReturnType<typeof loadCompany>> | undefined} */
  company;
  /** Ends the wait that is under way: for a discard to be taken back, or after a bot's move. */
  hurry = () => {};
  #isPresenting = false;
  #seen = 0;
  /** Each moment gets one remark in a round, even if it is taken back. */
  #remarked = new Set();
  /** The version at which the log was last fetched over this connection. */
  #caughtUp = 0;
  #scene;

  /** @param {AbortSignal} visit @param {Table} table @param {(session: Session) => () => Scene} scene */
  constructor(visit, table, scene) {
    const sitting = new AbortController();
    const { signal } = sitting;
    super(signal, table);
    visit.addEventListener("abort", () => sitting.abort());
    /** End it, with all that still waits to be shown. @param {unknown} error */
    this.fail = (error) => {
      sitting.abort();
      showFailure(error, visit);
    };
    this.#scene = scene(this);
    const showFaces = () => this.#showFaces().catch(() => {});
    stored.addEventListener("household", showFaces, { signal });
    /** @type {import("../../api/feed.js").Listener} */
    const listener = {
      tokens: () => this.state.tokens,
      state: (state, isFirst) => {
        noteBuild(state.build);
        if (!this.state.online) this.set({ online: true, warning: null });
        if (isFirst) this.#caughtUp = 0;
        this.#receive(state, isFirst);
        if (isFirst) showFaces();
      },
      offline: () => {
        this.set({ online: false });
        if (!this.state.shown) this.show(this.#scene);
      },
      lost: (code) => {
        if (code !== "bad_token") return this.fail(new ApiError({ code }));
        history.replaceState(null, "");
        toast(t(Object.keys(this.state.tokens).length > 1 ? "table.one_seat_lost" : "table.seat_lost"));
        route();
      },
    };
    this.feed = new Feed(table.code, listener, signal);
    addEventListener("visibilitychange", () => this.#markSeen(), { signal });
    // "You" is worded as a state comes, and the language may have changed.
    stored.addEventListener("settings", () => this.state.shown?.solo && this.feed.refresh(), { signal });
  }

  /** A state in the answer is shown like any other. @type {TableApi} */
  call = async (/** @type {any} */ route, /** @type {any} */ options = {}) => {
    const { code, shown, tokens } = this.state;
    const token = tokens[newest(this.state).seats[options.by ?? shown?.seat ?? -1]?.id ?? ""];
    const answer = await api(route, { code, token, ...options });
    if (answer?.phase && answer.version > newest(this.state).version) this.#receive(answer);
    return answer;
  };

  /** @param {number} seat */
  name = (seat) => this.state.shown.seats[seat].name;

  /** On a shared device, it asks which of them it is. @param {string} question @returns {Promise<number | undefined>} */
  async who(question) {
    const seats = held(this.state);
    if (seats.length < 2) return seats[0];
    const people = seats.map((seat) => this.state.shown.seats[seat]);
    const chosen = people[await pick(question, "", seats.map(this.name))];
    return held(this.state).find((seat) => this.state.shown.seats[seat].id === chosen?.id);
  }

  /** The person in one of this device's seats, unless the seat came by its link. @param {string} id */
  async personIn(id) {
    const body = { tokens: Object.values(this.state.tokens) };
    const { seats } = await this.call("POST tables/{code}/seats", { body, person: null });
    return seats.find((seat) => seat.id === id)?.person;
  }

  /** Give this device's seats their people's faces. */
  async #showFaces() {
    const { people } = household();
    if (!people.some(({ face }) => face)) return;
    for (const [id, token] of Object.entries(this.state.tokens)) {
      const person = await this.personIn(id);
      const face = people.find((each) => each.id === person)?.face;
      const seat = newest(this.state).seats.find((each) => each?.id === id);
      if (face && seat && face !== seat.face)
        await this.call("POST tables/{code}/name", { body: { name: seat.name, face }, token });
    }
  }

  /** @param {number} mover */
  #remarkOn(mover) {
    const [moment, { deal, seats }] = [momentOf(this.state), this.state.shown];
    if (!moment || this.#remarked.has(moment + deal)) return;
    this.#remarked.add(moment + deal);
    const words = remark(
      [seats[mover], ...seats].find(({ bot }) => bot),
      moment,
    );
    this.set({ remark: words });
    setTimeout(() => this.state.remark === words && this.set({ remark: "" }), 5000);
  }

  /** @param {number} ms */
  wait(ms) {
    return new Promise((resolve) => {
      this.hurry = () => resolve(null);
      setTimeout(resolve, ms);
    });
  }

  /** Fetch the moves and the chat that were missed. */
  async catchUp() {
    this.#caughtUp = this.state.shown?.version;
    const log = await this.call("GET tables/{code}/log").catch(() => null);
    if (log) this.set(logged(this.state, log));
    return log;
  }

  /** @param {State} state */
  async #receive(state, isFirst = false) {
    for (const [index, seat] of state.seats.entries())
      if (seat && !seat.bot)
        seat.name = state.solo ? soloName(seat.name, index === state.seat) : shownName(seat.name);
    this.set(received(this.state, { ...state, at: Date.now() }, isFirst));
    if (state.said) this.company?.hear(this, state.said);
    if (this.#isPresenting) return;
    this.#isPresenting = true;
    try {
      while (this.state.queue.length && !this.signal.aborted) await this.#present(this.state.queue[0]);
    } catch (error) {
      this.fail(error);
    }
    this.#isPresenting = false;
  }

  /** @param {State} next */
  async #present(next) {
    await followProgress(this, next);
    if (!this.company && (!next.solo || !next.view || next.seat === null || next.title)) {
      this.company = await loadCompany();
      this.company.attend(this);
    }
    const { board, state: before } = this;
    const event = stepBetween(before.shown, next);
    const isLanded = event?.move === before.move?.text;
    const isAnimated =
      event && next.view && !document.hidden && !before.skipping && before.queue.length < BACKLOG;
    if (event) announce(describe(event, this.name(event.seat)));
    if (isAnimated) {
      if (!isLanded) this.set({ move: null });
      flush();
      if (!isLanded) await board.land(event);
      await board.settle(event, /** @type {View} */ (next.view));
      if (next.result) await pause(2 * pace().glide);
    }
    const wasSkipping = this.state.skipping;
    this.set(advanced(this.state, isTyping()));
    if (this.signal.aborted) return;
    if (isAnimated) this.#remarkOn(event.seat);
    const { shown, events, dismissed, skipping } = this.state;
    const isInterrupted =
      interruption(this.state) && interruption(this.state) !== (before.shown && interruption(before));
    if ((isInterrupted && !dismissed) || (before.shown && !before.shown.view !== !shown.view && !isTyping()))
      closeDialogs();
    this.show(this.#scene);
    this.company?.notice(this, before.shown);
    flush();
    this.#markSeen();
    if (!shown.view) return;

    const { seats, view, seat, result, deal, moves, version, solo } = shown;
    const hasGaps = events.length !== moves || (!solo && !this.#caughtUp);
    if (hasGaps && !this.state.queue.length && this.#caughtUp !== version) this.catchUp();
    const passed = view.turn !== before.shown?.view?.turn || deal !== before.shown.deal;
    if (result && isInterrupted) sound(isCheered(this.state) ? "win" : "end");
    if (!result && passed && before.shown) announce(expectation(this));
    if (!result && view.turn === seat && (passed || seat !== before.shown.seat)) sound("turn");
    if (wasSkipping && !skipping && !result) toast(skipped(events, seats));
    else if (isAnimated && !skipping && view.turn !== seat) await this.wait(pace().rest * (passed ? 2 : 1));
  }

  /** A finished game stays on the start screen until then. */
  #markSeen() {
    const { phase, deal } = this.state.shown ?? {};
    if (phase !== "over" || document.hidden || this.#seen === deal) return;
    this.#seen = deal;
    for (const by of held(this.state))
      this.call("POST tables/{code}/seen", { by }).catch(() => {
        this.#seen = 0;
      });
  }
}
