// A table's page: how its state changes, and what follows from it.

/** @param {string} code @param {Table["tokens"]} tokens @param {HeldSeat[]} givenAway @returns {Table} */
export const newTable = (code, tokens, givenAway = []) => ({
  code,
  tokens,
  givenAway,
  online: true,
  shown: /** @type {never} */ (null),
  queue: [],
  move: null,
  warning: null,
  skipping: false,
  shared: false,
  revealed: "",
  dismissed: "",
  events: [],
  advice: null,
  dock: null,
  chat: [],
  news: [],
  remark: "",
  progress: null,
  recap: null,
  missed: "",
});

/** @param {Table} table @returns {State} */
export const newest = ({ queue, shown }) => queue.at(-1) ?? shown;

/** The seats that this device plays. @param {Table<State>} table */
export function held({ shown: { seats, seat }, tokens }) {
  const all = seats.flatMap((each, index) => (seat !== null && each && each.id in tokens ? index : []));
  const staying = all.filter((index) => !seats[index]?.left);
  return staying.length ? staying : all;
}

/** @param {Table<State>} table */
export const isHost = (table) => held(table).includes(table.shown.host ?? -1);

/** Whether people play here when they find the time. @param {number | null} timer */
export const isSlow = (timer) => (timer ?? 0) >= 3600;

/** Names a turn, and whose hand goes with it. @param {State} state */
const turnOf = ({ deal, view, seat, result }) => [deal, view?.turns, seat, Boolean(result)].join();

/** Whether the hand is hidden while the device is passed on. @param {Table} table */
export const isConcealed = ({ shared, revealed, shown }) => shared && revealed !== turnOf(shown);

/** @param {Dealt} state */
export const botIsPlaying = ({ seats, view, result }) =>
  !result && Boolean(seats[view.turn].bot || seats[view.turn].stand_in);

/** Names the result or the curtain that the table calls for, if any. @param {Table} table */
export function interruption(table) {
  const { view, seat, seats, result, phase, deal } = table.shown;
  if (result) return `result ${phase} ${deal}`;
  return isConcealed(table) && view?.turn === seat && !seats[seat].stand_in ? turnOf(table.shown) : "";
}

/** The move that alone leads from one state to the next. @param {State | null} before @param {State} state */
export const stepBetween = (before, state) =>
  state.deal === before?.deal && state.version === before.version + 1 ? state.event : null;

/**
 * A state has arrived. Only a new connection's may be older than the last: the server was restored, and is right.
 * @param {Table} table @param {State} state @param {boolean} isFirst @returns {Table}
 */
export function received(table, state, isFirst = false) {
  const last = newest(table);
  if (!isFirst && state.version < last?.version) return table;
  const has = (/** @type {State} */ of, /** @type {string} */ id) =>
    of?.seats.some((seat) => seat?.id === id);
  const tokens = Object.entries(table.tokens).filter(([id]) => has(state, id) || !has(last, id));
  return { ...table, tokens: Object.fromEntries(tokens), queue: [...table.queue, state] };
}

/** Show the next state. Nothing opens by itself over someone who is typing. @param {Table} table @param {boolean} isTyping @returns {Table} */
export function advanced(table, isTyping = false) {
  const { shown: before, queue, recap } = table;
  const shown = /** @type {Dealt} */ (queue[0]);
  const next = { ...table, shown, queue: queue.slice(1) };
  if (shown.version !== before?.version) {
    const event = stepBetween(before, shown);
    const known = shown.deal === before?.deal && shown.version === before.version + 1 ? table.events : [];
    next.events = event && known.length === shown.moves - 1 ? [...known, event] : known.slice(0, shown.moves);
    next.move = next.warning = null;
    next.advice = adviceAfter(table.advice, shown.version, event);
  }
  next.shared = Boolean(shown.view) && (table.shared || held(next).length > 1);
  next.skipping &&= Boolean(shown.view) && botIsPlaying(shown);
  // A recap stays through the player's own turn, where the board must not move under their finger.
  const isOver =
    recap &&
    shown.version > recap.state.version &&
    (shown.deal !== recap.state.deal ||
      (turnOf(shown) !== turnOf(recap.state) && shown.view?.turn !== shown.seat));
  if (isOver && next.dock === "recap") next.dock = null;
  if (interruption(next) !== (before && interruption(table)))
    next.dismissed = isTyping ? interruption(next) : "";
  return next;
}

/** Advice stays for as long as the player follows it. @param {Table["advice"]} advice @param {number} version @param {GameEvent | null} event */
function adviceAfter(advice, version, event) {
  if (!advice || advice.version >= version) return advice;
  const [move, ...line] = advice.line;
  return event?.move === move && line.length ? { ...advice, line, version } : null;
}

/** The curtain's "show my cards", which holds for one turn. @param {Table} table @returns {Table} */
export const revealed = (table) => ({
  ...table,
  revealed: turnOf(table.shown),
  shared: held(table).length > 1,
});

/** @param {Table} table @param {ChatLine[]} lines @returns {Table} */
export const heard = (table, lines) => ({
  ...table,
  chat: [...new Map([...table.chat, ...lines].map((line) => [line.id, line])).values()].sort(
    (a, b) => a.id - b.id,
  ),
});

/** @param {Table} table @param {Log} log @returns {Table} */
export function logged(table, { deal, events, chat }) {
  const { shown } = table;
  return heard(deal === shown?.deal ? { ...table, events: events.slice(0, shown.moves) } : table, chat);
}

/** Whether the move on the board ends the turn. @param {Table} table */
export const isEnding = ({ move }) => Boolean(move && !move.text.includes("B"));

/** The message in "table" that says what is expected in a round under way. @param {Table} table @param {string[]} [chosen] the moves of a card that is picked up */
export function expected(table, chosen) {
  const { shown, move } = table;
  const { seats, view, duty } = shown;
  const [own, mover] = [held(table), seats[view.turn]];
  if (own.length === 1 && seats[own[0]].resigned) return "you_resigned";
  if (own.length && seats[own[0]].left) return "you_left";
  if (botIsPlaying(shown) && !seats.some(({ bot, present, left }) => !bot && present && !left))
    return "nobody_here";
  if (mover.stand_in) return own.length === 1 && own[0] === view.turn ? "stand_in_yours" : "stand_in_plays";
  if (!own.includes(view.turn)) return mover.present ? "their_turn" : "waiting_for";
  if (isConcealed(table)) return "pass_to";
  if (isEnding(table)) return "ending";
  const moves = chosen && !move ? chosen : view.legal;
  if (duty && !move && !chosen?.length) return duty;
  const can = (/** @type {string} */ to) => moves.some((each) => each.includes(to));
  const options = [can("-B") && "build", can("-D") && "discard"].filter(Boolean).join("_") || "nothing";
  return `${chosen ? "chosen" : "can"}_${options}`;
}
