// The page /p/puzzle?level=easy: today's puzzle or, with &day=2026-12-25, an earlier day's.
import { api, pause } from "../../api/calls.js";
import { refresh } from "../../api/household.js";
import { cardElement, cardName } from "../../board/cards.js";
import { promptLine } from "../../board/frame.js";
import { sound } from "../../board/sound.js";
import { query } from "../../panels/records.js";
import { addMarks, allMarks, dayOf, pace, streak } from "../../state/storage.js";
import { navigate } from "../../ui/app.js";
import { announce, button, confirmed, icon, iconButton, toast } from "../../ui/elements.js";
import { element, h, render, setVariables } from "../../ui/render.js";
import { t } from "../../ui/text.js";
import { chooseDay, dayName, hasMark, isSolved, LEVELS } from "./days.js";
import { Practice, Stage } from "./stage.js";

/** Cards that are still to come. @param {string} label @param {number[]} cards @param {number} gone how many are used up */
function strip(label, cards, gone) {
  const items = cards.map((card, index) =>
    h(
      "li",
      { class: index < gone && "gone" },
      cardElement(card),
      h("span", { class: "unseen" }, index >= gone && cardName(card)),
    ),
  );
  return h("div", { class: "strip" }, h("span", {}, label), h("ol", {}, items));
}

/** @extends {Stage<{showing: boolean}>} */
class Solver extends Stage {
  #coming = element("div", { class: "coming" });

  /** @param {AbortSignal} signal @param {Puzzle} puzzle @param {string} today stays as it is if midnight passes */
  constructor(signal, puzzle, today) {
    super(signal, { showing: false });
    this.puzzle = puzzle;
    this.today = today;
    this.practice = new Practice(this.board, puzzle.position, (move) => move.includes("-B"));
    // The opponent plays no part, so their place shows the cards to come.
    this.board.options = { players: [{ name: t("app.you") }, { name: t("puzzle.coming") }], seat: 0 };
    setVariables(this.#coming, { longest: Math.max(puzzle.stock.length, puzzle.draws.length) });
    this.on("move", (move) => this.#play(move));
    this.on("refused", (move) =>
      move.includes("-B") ? this.practice.check(move) : this.warn(t("puzzle.no_discards")),
    );
  }

  async begin() {
    await this.#goBack([]);
    this.show(() => this.#view());
  }

  /** @param {string[]} moves */
  async #goBack(moves, showing = false) {
    this.set({ showing: false });
    await this.practice.goTo(moves);
    this.set({ showing, trouble: "" });
  }

  /** Whether the solution was watched before it was solved, after which there is no tick. */
  get #peeked() {
    const { date, difficulty } = this.puzzle;
    return hasMark(date, `${difficulty}_shown`) && !isSolved(date, difficulty);
  }

  get #count() {
    return this.practice.moves.filter((move) => move[0] === "S").length;
  }

  get #status() {
    if (this.#count < this.puzzle.best) return this.practice.view.legal.length ? "count" : "stuck";
    return this.#peeked || this.state.showing ? "shown" : "solved";
  }

  get #words() {
    return t(`puzzle.${this.#status}`, { played: this.#count, best: this.puzzle.best });
  }

  /** @param {string} move */
  async #play(move) {
    this.warn("");
    if (!(await this.practice.play(move))) return;
    if (this.#status === "solved") {
      this.#tick();
      sound("win");
    }
    if (move[0] === "S" || this.#status === "stuck") announce(this.#words);
  }

  /** A streak counts the days of playing, so an earlier day's puzzle adds to it today, and only once. */
  #tick() {
    const [{ date, difficulty }, { today }] = [this.puzzle, this];
    if (isSolved(date, difficulty)) return;
    addMarks(
      date === today ? { [date]: [difficulty] } : { [date]: [`${difficulty}_late`], [today]: ["earlier"] },
    );
  }

  /** @param {string} day @param {string} [level] */
  #goTo(day, level) {
    const place = { ...(level && { level }), ...(day !== this.today && { day }) };
    return navigate(`p/puzzle?${new URLSearchParams(place)}`);
  }

  async #otherDay() {
    const day = await chooseDay(this.puzzle.date, this.today);
    if (day) await this.#goTo(day);
  }

  async #showSolution() {
    const { date, difficulty, solution } = this.puzzle;
    if (!this.#peeked && !isSolved(date, difficulty)) {
      if (!(await confirmed(t("puzzle.solution"), t("puzzle.solution_sure"), t("puzzle.solution_yes"))))
        return;
      addMarks({ [date]: [`${difficulty}_shown`] });
    }
    await this.#goBack([], true);
    for (const move of solution) {
      await pause(pace().rest * 2);
      if (!this.state.showing || this.signal.aborted) return;
      await this.#play(move);
    }
  }

  #view() {
    const { board } = this;
    const { stock, draws, best, position, date, difficulty } = this.puzzle;
    const [{ moves }, { trouble, showing }, days] = [
      this.practice,
      this.state,
      streak(allMarks(), this.today),
    ];
    const [solved, next] = [this.#count === best, LEVELS[LEVELS.indexOf(difficulty) + 1]];
    const hasDrawn = moves.filter((move) => move[0] === "H").length >= position.seats[0].hand.length;
    const tabs = LEVELS.map((level) =>
      h(
        "button",
        {
          type: "button",
          class: "button",
          "aria-pressed": `${level === difficulty}`,
          onclick: () => this.#goTo(date, level),
        },
        t(`puzzle.level_${level}`),
        isSolved(date, level) && [icon("check"), h("span", { class: "unseen" }, t("puzzle.ticked"))],
      ),
    );
    const day = dayName(date, { day: "numeric", month: "short" });
    return this.frame("puzzle", {
      title: t("puzzle.title"),
      tools: [
        button(day, () => this.#otherDay(), {
          kind: "day",
          "aria-label": `${day}: ${t("puzzle.choose_day")}`,
        }),
        button(t("puzzle.solution"), () => this.#showSolution()),
      ],
      note: [
        h(
          "p",
          {},
          t("puzzle.task"),
          " ",
          days > 0 && h("strong", { class: "streak" }, t("puzzle.streak", { count: days })),
        ),
        h("div", { class: "tabs" }, tabs),
      ],
      before: () => {
        board.show(board.view, { readOnly: solved || showing });
        board.querySelector(".rival:not(:has(.coming))")?.append(this.#coming);
        const hand = draws.length > 0 && strip(t("puzzle.draws"), draws, hasDrawn ? draws.length : 0);
        render(this.#coming, strip(t("puzzle.stock"), stock, this.#count), hand);
      },
      prompt: () =>
        promptLine(
          trouble || this.#words,
          trouble ? "trouble" : this.#status,
          moves.length > 0 && [
            !solved && iconButton("undo", t("table.undo"), () => this.#goBack(moves.slice(0, -1))),
            iconButton("again", t("puzzle.again"), () => this.#goBack([])),
          ],
          solved &&
            (next
              ? button(t(`puzzle.level_${next}`), () => this.#goTo(date, next), {
                  kind: "primary",
                  icon: "forward",
                })
              : button(t("puzzle.earlier"), () => this.#otherDay(), { kind: "primary" })),
        ),
    });
  }
}

/** @param {AbortSignal} signal */
export async function open(signal) {
  const today = dayOf(new Date());
  const asked = query().get("day") ?? today;
  const date =
    new Date(asked).toJSON()?.slice(0, 10) === asked && asked > "2000" && asked < today ? asked : today;
  await refresh();
  const difficulty =
    LEVELS.find((name) => name === query().get("level")) ??
    LEVELS.find((name) => !isSolved(date, name) && !hasMark(date, `${name}_shown`)) ??
    LEVELS[0];
  await new Solver(signal, await api("GET puzzles/{date}/{difficulty}", { date, difficulty }), today).begin();
  if (date !== asked) toast(t("puzzle.no_such_day"));
}
