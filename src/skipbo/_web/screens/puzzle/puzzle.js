// The page /p/puzzle?level=easy: today's puzzle.
/** @import { Puzzle } from "../../lib/types.js" */
import { cardElement, cardName } from "../../board/cards.js";
import { sound } from "../../board/sound.js";
import { api, attempt } from "../../lib/api.js";
import { confirmed } from "../../lib/dialog.js";
import { announce, button, fill, h, icon, iconButton, pause, setVariables } from "../../lib/dom.js";
import { navigate } from "../../lib/router.js";
import { pace } from "../../lib/settings.js";
import { language, needText, t } from "../../lib/text.js";
import { Practice } from "../../shared/coach/practice.js";
import { Stage } from "../../shared/coach/stage.js";
import { addMarks, dayOf, hasMark, streak } from "../../shared/coach/ticks.js";
import { refresh } from "../../shared/household.js";

needText("puzzle");

const LEVELS = ["easy", "medium", "hard"];

/** @param {string} level */
const goTo = (level) => navigate(`p/puzzle?level=${level}`);

/** Cards that are still to come. @param {string} label @param {number[]} cards @param {number} gone how many are used up */
const strip = (label, cards, gone) =>
  h(
    "div",
    { class: "strip" },
    h("span", {}, label),
    h(
      "ol",
      {},
      ...cards.map((card, index) =>
        h(
          "li",
          { class: index < gone && "gone" },
          cardElement(card),
          h("span", { class: "unseen" }, index >= gone && cardName(card)),
        ),
      ),
    ),
  );

class Solver {
  #stage;
  #practice;
  #puzzle;
  #day;
  #level;
  #coming = h("div", { class: "coming" });
  #showing = false;

  /** @param {HTMLElement} root @param {Puzzle} puzzle @param {string} day @param {string} level @param {AbortSignal} signal */
  constructor(root, puzzle, day, level, signal) {
    this.#stage = new Stage(root, "puzzle");
    this.#puzzle = puzzle;
    this.#day = day;
    this.#level = level;
    const { board, title, tools } = this.#stage;
    this.#practice = new Practice(board, puzzle.position, (move) => move.includes("-B"));
    // The opponent plays no part, so their place shows the cards to come.
    board.options = { players: [{ name: t("app.you") }, { name: t("puzzle.coming") }], seat: 0 };
    const date = new Date(`${day}T12:00`).toLocaleDateString(language, { day: "numeric", month: "short" });
    title.textContent = t("puzzle.title", { date });
    fill(
      tools,
      button(
        t("puzzle.solution"),
        attempt(() => this.#showSolution(signal)),
      ),
    );
    this.#stage.on("move", (move) => this.#play(move));
    this.#stage.on("refused", (move) =>
      move.includes("-B") ? this.#practice.check(move) : this.#stage.warn(t("puzzle.no_discards")),
    );
  }

  /** @param {string[]} moves */
  async goBack(moves) {
    this.#showing = false;
    await this.#practice.goTo(moves);
    this.#draw();
  }

  /** Whether the solution was watched before it was solved, after which there is no tick. */
  get #peeked() {
    return hasMark(this.#day, `${this.#level}_shown`) && !hasMark(this.#day, this.#level);
  }

  get #count() {
    return this.#practice.moves.filter((move) => move[0] === "S").length;
  }

  /** @param {string} move */
  async #play(move) {
    if (!(await this.#practice.play(move))) return;
    const solved = this.#count === this.#puzzle.best;
    if (solved && !this.#peeked && !this.#showing) {
      addMarks({ [this.#day]: [this.#level] });
      sound("win");
    }
    const status = this.#draw();
    if (move[0] === "S" || !this.#stage.board.view.legal.length) announce(status);
  }

  /** @param {AbortSignal} signal */
  async #showSolution(signal) {
    if (!this.#peeked && !hasMark(this.#day, this.#level)) {
      if (!(await confirmed(t("puzzle.solution"), t("puzzle.solution_sure"), t("puzzle.solution_yes"))))
        return;
      addMarks({ [this.#day]: [`${this.#level}_shown`] });
    }
    await this.goBack([]);
    this.#showing = true;
    this.#draw();
    for (const move of this.#puzzle.solution) {
      await pause(pace().rest * 2);
      if (!this.#showing || signal.aborted) return;
      await this.#play(move);
    }
  }

  #drawNote() {
    const days = streak(this.#day);
    const tabs = LEVELS.map((level) => {
      const tab = button(t(`puzzle.level_${level}`), () => goTo(level));
      tab.ariaPressed = String(level === this.#level);
      if (hasMark(this.#day, level))
        tab.append(icon("check"), h("span", { class: "unseen" }, t("puzzle.ticked")));
      return tab;
    });
    fill(
      this.#stage.note,
      h(
        "p",
        {},
        t("puzzle.task"),
        " ",
        days > 0 && h("strong", { class: "streak" }, t("puzzle.streak", { count: days })),
      ),
      h("div", { class: "tabs" }, ...tabs),
    );
  }

  #draw() {
    const { board, buttons } = this.#stage;
    const { stock, draws, best, position } = this.#puzzle;
    const { moves } = this.#practice;
    const count = this.#count;
    const solved = count === best;
    board.show(board.view, { readOnly: solved || this.#showing });
    const drawn = moves.filter((move) => move[0] === "H").length >= position.seats[0].hand.length;
    fill(
      this.#coming,
      strip(t("puzzle.stock"), stock, count),
      draws.length > 0 && strip(t("puzzle.draws"), draws, drawn ? draws.length : 0),
    );
    setVariables(this.#coming, { longest: Math.max(stock.length, draws.length) });
    board.querySelector(".rival")?.append(this.#coming);
    this.#drawNote();

    const state = solved
      ? this.#peeked || this.#showing
        ? "shown"
        : "solved"
      : board.view.legal.length
        ? "count"
        : "stuck";
    const status = t(`puzzle.${state}`, { played: count, best });
    this.#stage.expect(status);
    board.prompt.classList.toggle("solved", state === "solved");
    const next = LEVELS[LEVELS.indexOf(this.#level) + 1];
    const back = (/** @type {string[]} */ to) => attempt(() => this.goBack(to));
    const underWay = moves.length > 0;
    fill(
      buttons,
      underWay && !solved && iconButton("undo", t("table.undo"), back(moves.slice(0, -1))),
      underWay && iconButton("again", t("puzzle.again"), back([])),
      solved &&
        next &&
        button(t(`puzzle.level_${next}`), () => goTo(next), { kind: "primary", icon: "forward" }),
    );
    return status;
  }
}

/** @type {import("../../lib/router.js").Screen["show"]} */
export async function show(root, _match, signal) {
  const day = dayOf(new Date());
  const asked = new URLSearchParams(location.search).get("level");
  await refresh();
  const level =
    LEVELS.find((name) => name === asked) ??
    LEVELS.find((name) => !hasMark(day, name) && !hasMark(day, `${name}_shown`)) ??
    LEVELS[0];
  const puzzle = await api(`puzzles/${day}/${level}`);
  if (signal.aborted) return;
  await new Solver(root, puzzle, day, level, signal).goBack([]);
}
