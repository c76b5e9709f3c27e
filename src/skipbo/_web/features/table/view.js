// The table screen, from the state on show.
import { cardElement, seatAvatar } from "../../board/cards.js";
import { describe, frame, promptLine, race } from "../../board/frame.js";
import { isForElsewhere } from "../../board/keys.js";
import { BACK } from "../../board/moves.js";
import { coachNote, line, pilesIn, sentences } from "../../panels/advice.js";
import { gameName } from "../../panels/games.js";
import { showRules } from "../../panels/rules.js";
import { isMatch } from "../../state/rules.js";
import { pace, settings } from "../../state/storage.js";
import { redraw } from "../../state/store.js";
import { botIsPlaying, held, interruption, isConcealed, isEnding, newest } from "../../state/table.js";
import { catchBack } from "../../ui/app.js";
import { announce, button, holdOff, iconButton, lone } from "../../ui/elements.js";
import { h } from "../../ui/render.js";
import { dotted, duration, t } from "../../ui/text.js";
import { showMenu } from "./menu.js";
import { headline, resultDialog } from "./result.js";
import { Turn } from "./turn.js";
import { expectation, playersOf } from "./words.js";

let ticking = 0;

/** Whole seconds, for a clock that was at `left` at that time. @param {number | null} left */
function secondsOf(left, at = 0) {
  if (left === null) return null;
  const ms = at + 1000 * left - Date.now();
  clearTimeout(ticking);
  ticking = setTimeout(redraw, 500);
  return Math.max(0, Math.ceil(ms / 1000));
}

/** @param {string} label @param {number | null} seconds */
const clock = (label, seconds) =>
  seconds !== null &&
  h(
    "b",
    { class: seconds <= 10 ? "clock urgent" : "clock", role: "timer", "aria-label": t(label) },
    seconds >= 3600
      ? duration(seconds, "short")
      : `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`,
  );

/** @param {Session} session @param {GameEvent[]} events oldest first */
export const entries = ({ name, state }, events) =>
  events.map((event, key) =>
    h(
      "li",
      { key },
      seatAvatar(state.shown.seats[event.seat], event.seat),
      event.card !== null && cardElement(event.card, event.value),
      h("span", {}, describe(event, name(event.seat))),
    ),
  );

/** Opens a panel beside the board, or closes it. @param {Session} session @param {Table["dock"]} name */
export const toggleDock = (session, name) => session.set({ dock: session.state.dock === name ? null : name });

/** The board makes room for it. Only a panel that the player opened takes the focus. @param {Session} session @param {string} title @param {Child} content */
export function dock(session, title, content) {
  const key = session.state.dock ?? "";
  const close = () => session.set({ dock: null });
  /** @param {HTMLElement} closer */
  function mounted(closer) {
    if (key === "recap") return;
    closer.focus({ preventScroll: true });
    catchBack();
  }
  return h(
    "aside",
    { key, class: "dock", "aria-label": title, onkeydown: ({ key }) => key === "Escape" && close() },
    h(
      "div",
      { class: "dialog-head" },
      h("h2", {}, title),
      iconButton("close", t("app.close"), close, { mounted }),
    ),
    content,
  );
}

/** @param {Session} session */
function adviceNote(session) {
  const { state, board } = session;
  const { advice, shown } = state;
  if (advice?.version !== shown.version) return null;
  const why = sentences(
    advice.reasons,
    shown.seats.map(({ name }) => name),
  );
  const actOut = () => {
    if (session.state.move) return;
    board.show(shown.view);
    board.input.select(null);
    return board.preview(advice.line);
  };
  return coachNote(
    h(
      "div",
      { key: why, class: "speech", mounted: (speech) => announce(speech.textContent) },
      h("p", {}, why, " "),
      h("p", {}, line(shown.view, advice.line)),
    ),
    h(
      "div",
      { class: "note-buttons" },
      iconButton("close", t("advice.close_hint"), () => session.set({ advice: null })),
      iconButton("play", t("advice.show_me"), actOut),
    ),
  );
}

/** Where each of the prompt's buttons last was. @type {WeakMap<Element, number>} */
const places = new WeakMap();

/** @param {HTMLElement} prompt */
function holdOffMoved(prompt) {
  for (const each of prompt.querySelectorAll("button")) {
    if (places.get(each) !== each.offsetLeft) holdOff(each);
    places.set(each, each.offsetLeft);
  }
}

/** @param {Session} session @param {Turn} turn */
function prompt(session, turn) {
  const { state, board, company } = session;
  const { shown, move, warning, online, skipping } = state;
  const { seats, view, result } = shown;
  const trouble =
    move?.stage === "unsent" ? t("table.unsent") : online ? warning?.text : t("app.reconnecting");
  const picked = board.input.selected?.matches(".discards") && board.input.selected;
  const away = held(state).find(
    (seat) => seats[seat].stand_in && !seats[seat].resigned && !seats[seat].missed,
  );
  const isShared = held(state).length > 1;
  /** @param {number} seat */
  const comeBack = (seat) =>
    session.call("POST tables/{code}/seats/{seat}/stand-in", { seat, by: seat, body: { on: false } });
  const skip = () => {
    session.set({ skipping: true });
    session.hurry();
  };
  /** @param {string} label @param {string} key */
  const keyed = (label, key) => ({ "aria-label": t(label), "aria-keyshortcuts": key, "data-key": key });
  const [text, buttons] = promptLine(
    trouble || (result ? headline(session) : expectation(session)),
    trouble ? "trouble" : "",
    interruption(state) &&
      button(t(result ? "result.show" : "multiplayer.show_cards"), () => session.set({ dismissed: "" }), {
        kind: "primary",
      }),
    away === undefined
      ? company?.promptButton(session)
      : button(t(isShared ? "multiplayer.is_back" : "table.i_am_back", { name: seats[away].name }), () =>
          comeBack(away),
        ),
    picked && iconButton("eye", t("table.look"), () => board.input.inspect(picked)),
    board.active &&
      shown.hints &&
      iconButton("bulb", t("table.hint"), () => turn.hint(), keyed("table.hint", "H")),
    board.active &&
      shown.can_undo &&
      !picked &&
      iconButton("undo", t("table.undo"), () => turn.undo(), keyed("table.undo", "U")),
    move?.stage === "grace" &&
      button(t("table.take_back"), () => turn.undo(), {
        kind: "countdown",
        icon: "undo",
        vars: { grace: `${pace().grace}ms` },
        ...keyed("table.take_back", "U"),
      }),
    botIsPlaying(shown) &&
      !skipping &&
      pace().glide &&
      held(state).some((seat) => !seats[seat].left) &&
      button(t("table.skip"), skip, { icon: "forward", ...keyed("table.skip", "N") }),
    board.active &&
      view.legal.includes("end") &&
      button(t("table.end_turn"), () => void turn.play("end"), keyed("table.end_turn", "F")),
  );
  return [text, { ...buttons, props: { ...buttons.props, drawn: holdOffMoved } }];
}

/** Whether the empty places would take any card, but no move goes there. @param {View} view */
const isClosed = ({ rules, legal, building }) =>
  rules.start === "any" &&
  legal.length > 0 &&
  building.every(({ value }, at) => value || !legal.some((move) => move.includes(`B${at + 1}`)));

/** The board animates by itself, so it is told only of changes. @param {Session} session */
function boardKeeper(session) {
  const { board } = session;
  /** @type {{shown?: Dealt, looks?: string, moving?: boolean}} */
  let last = {};
  return () => {
    const { state } = session;
    const { shown, move, warning } = state;
    const advice = state.advice?.version === shown.version ? state.advice : null;
    const options = {
      players: playersOf(shown),
      seat: shown.seat,
      readOnly: Boolean(shown.result) || isEnding(state),
      concealed: isConcealed(state),
      closed: isClosed(shown.view),
      named: warning?.named ?? pilesIn(advice?.reasons ?? []),
    };
    const now = { shown, looks: JSON.stringify([options, advice, settings]), moving: Boolean(move) };
    const isNew = !move && (shown !== last.shown || last.moving);
    if (shown.deal !== last.shown?.deal) board.deal(shown.view, options);
    else if (isNew || now.looks !== last.looks) board.show(isNew ? shown.view : board.view, options);
    if (!move && (isNew || now.looks !== last.looks)) board.highlight(advice?.line);
    if (shown.version !== last.shown?.version) board.dataset.version = String(shown.version);
    last = now;
  };
}

/** @param {Session} session @returns {() => Scene} */
export function tableScene(session) {
  const { board, signal } = session;
  const [turn, before] = [new Turn(session), boardKeeper(session)];
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (isForElsewhere(event) || event.repeat || !session.state.shown) return;
    // By its letter, or by its place on a keyboard without Latin letters.
    const key = (/^[a-z]+$/i.test(event.key ?? "") ? event.key : (event.code?.slice(3) ?? "")).toUpperCase();
    if (key === "U" || (key === "ESCAPE" && session.state.move?.stage === "grace")) turn.undo();
    else if (/^[A-Z]$/.test(key))
      /** @type {HTMLElement | null} */ (board.prompt.querySelector(`[data-key=${key}]`))?.click();
  }
  addEventListener("keydown", onKey, { signal });

  return () => {
    const { state, company } = session;
    const { shown, events } = state;
    if (!shown) return { body: lone(h("h1", {}, t("app.reconnecting"))) };
    /** @type {Child[]} */
    const notices = [company?.notices(session)];
    if (company && !shown.view) return { body: company.lobby(session), notices };

    const { view, seat, seats, result, round, target, rounds } = shown;
    const latest = newest(state);
    const since = latest.round_paused ? Date.now() : latest.at;
    const roundLeft = result ? null : secondsOf(latest.round_time_left, since);
    const starter = (view.turn + seats.length - (view.turns % seats.length)) % seats.length;
    if (roundLeft === 0) {
      const words = t(starter === seat ? "table.time_up_yours" : "table.time_up", {
        name: session.name(starter),
      });
      notices.push(h("p", { class: "time-up" }, words));
    }
    /** The last moves, newest first. @param {number} from @param {Props} props */
    const moves = (from, props) =>
      h(
        "ol",
        { class: "moves", ...props },
        entries(session, events.slice(from)).reverse(),
        h("li", {}, cardElement(BACK), t("table.log_dealt")),
      );
    const log = () => dock(session, t("table.log"), moves(0, { tabindex: 0, "aria-label": t("table.log") }));
    const stage = target
      ? t("table.round_of_match", { round, target })
      : isMatch(shown) && t("table.round_of", { round, rounds: rounds ?? 1 });
    const title = stage ? dotted(stage, shown.rules_name) : (shown.title ?? gameName(shown));
    const body = frame(board, {
      title,
      tools: [
        clock("table.time_left", roundLeft),
        company?.news(session) ?? h("p", { class: "news" }, !result && state.remark),
        clock("table.turn_time_left", secondsOf(latest.time_left, latest.at)),
        company?.chatButton(session),
        iconButton("log", t("table.log"), () => toggleDock(session, "moves")),
        iconButton("help", t("app.rules"), () => showRules(shown, shown.solo)),
        iconButton("menu", t("table.menu"), () => showMenu(session)),
      ],
      note: adviceNote(session),
      dock: state.dock === "moves" ? log() : company?.panel(session),
      before,
      prompt: () => prompt(session, turn),
      left: race(view, playersOf(shown), isMatch(shown) ? shown.scores : []),
      right: moves(-8, { "aria-hidden": "true" }),
    });
    const key = interruption(state);
    const isDue = key && key !== state.dismissed;
    const dialog = isDue && (result ? resultDialog(session) : company?.curtain(session));
    return {
      body,
      notices,
      title: view.turn === seat && !result ? t("table.title_your_turn") : undefined,
      dialog: dialog ? { ...dialog, key, close: () => session.set({ dismissed: key }) } : null,
    };
  };
}
