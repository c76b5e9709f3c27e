// The page /p/tutorial?rules=open&lesson=3. Without rules, it asks for them.
import { info, OFFLINE, pause } from "../../api/calls.js";
import { refresh } from "../../api/household.js";
import { logo } from "../../board/cards.js";
import { promptLine } from "../../board/frame.js";
import { parts } from "../../board/moves.js";
import { sound } from "../../board/sound.js";
import { openTable } from "../../panels/games.js";
import { query } from "../../panels/records.js";
import { pace, recall, remember } from "../../state/storage.js";
import { Page } from "../../state/store.js";
import { navigate } from "../../ui/app.js";
import { announce, button, lone } from "../../ui/elements.js";
import { h } from "../../ui/render.js";
import { errorText, t } from "../../ui/text.js";
import { lessons, positionOf } from "./lessons.js";
import { Practice, Stage } from "./stage.js";

const PRESETS = /** @type {const} */ (["open", "classic"]);

/** @param {string} key */
const say = (key) => t(`tutorial.${key}`, { name: t("tutorial.rival") });

/**
 * Its state is the lesson, the step, how many of that step's moves are made, and whose move is under way.
 * @extends {Stage<{lesson: number, step: number, made: number, missed: boolean, moving: "" | "own" | "rival"}>}
 */
class Tutorial extends Stage {
  #practice = /** @type {Practice} */ (/** @type {unknown} */ (null));

  /** @param {AbortSignal} signal @param {"open" | "classic"} preset */
  constructor(signal, preset) {
    super(signal, { lesson: 0, step: 0, made: 0, missed: false, moving: "" });
    this.lessons = lessons(preset);
    this.preset = preset;
    this.rules = info.presets[preset][2];
    const { board } = this;
    board.options = { players: [{ name: t("app.you") }, { name: t("tutorial.rival") }], seat: 0 };
    this.on("move", (move) => this.#try(move));
    this.on("refused", (move) => this.#practice.check(move).catch((error) => this.#miss(errorText(error))));
    board.addEventListener("click", (event) => this.#tapWhileReading(event), { capture: true });
    board.addEventListener("selection", () => this.warn(""));
  }

  /** @param {number} wanted counted from 0 */
  async begin(wanted) {
    const lesson = this.lessons[wanted] ? wanted : 0;
    const practice = new Practice(this.board, positionOf(this.lessons[lesson].cards, this.rules));
    await practice.goTo([]);
    if (this.signal.aborted) return;
    history.replaceState(null, "", `?rules=${this.preset}&lesson=${lesson + 1}`);
    remember("lesson", lesson ? { preset: this.preset, number: lesson + 1 } : null);
    this.#practice = practice;
    this.#enter(lesson, 0);
    this.show(() => this.#view());
  }

  get #step() {
    return this.lessons[this.state.lesson].steps[this.state.step];
  }

  /** The legal moves that the step asks for next. */
  get #wanted() {
    const pattern = this.#step.moves?.[this.state.made];
    return this.state.moving ? [] : this.board.view.legal.filter((move) => pattern?.test(move));
  }

  get #isLast() {
    const { lesson, step } = this.state;
    return !this.lessons[lesson + 1] && !this.lessons[lesson].steps[step + 1];
  }

  /** @param {number} lesson @param {number} step */
  #enter(lesson, step) {
    this.set({ lesson, step, made: 0, missed: false, moving: "", trouble: "" });
    announce(say(this.#step.say));
    this.board.show(this.board.view, { readOnly: !this.#step.moves });
    if (!this.#isLast) return;
    sound("win");
    remember("lesson", null);
  }

  #goOn() {
    const { lesson, step } = this.state;
    if (this.lessons[lesson].steps[step + 1]) return this.#enter(lesson, step + 1);
    if (!this.#isLast) return this.begin(lesson + 1);
    const changes = { stock: 10 };
    if (!recall("setup", null)) remember("setup", { preset: this.preset, changes, bots: ["beginner"] });
    return openTable({ rules: { ...this.rules, ...changes }, bots: { 1: "beginner" }, starter: 0 });
  }

  /** A newcomer taps what the arrow points at, which would open its owner's discards. @param {Event} event */
  #tapWhileReading(event) {
    const pile = /** @type {Element} */ (event.target).closest(".pile");
    if (!pile || this.#step.moves) return;
    event.stopPropagation();
    if (pile.matches(".pointed")) this.board.prompt.querySelector("button")?.click();
  }

  #miss(why = "") {
    this.set({ missed: true, moving: "" });
    this.warn(why);
  }

  /** @param {string} move */
  async #try(move) {
    const { moves = [], reply = [], traps } = this.#step;
    if (!this.#wanted.includes(move)) return this.#miss(say(traps?.[move.slice(0, -1)] ?? "not_now"));
    const { lesson, step, made } = this.state;
    const [goBack, isDone] = [this.#practice.bookmark(), made + 1 === moves.length];
    this.set({ moving: "own" });
    try {
      await this.#practice.play(move);
      for (const theirs of isDone ? reply : []) {
        this.set({ moving: "rival" });
        await pause(pace().rest * 3);
        await this.#practice.play(theirs);
      }
    } catch (error) {
      goBack();
      return this.#miss(errorText(error));
    }
    if (isDone) this.#enter(lesson, step + 1);
    else this.set({ made: made + 1, moving: "" });
  }

  /** Mark the card to pick up or, once it is picked up, the pile it goes on. @returns what to say about that */
  #point() {
    const { board } = this;
    const { moves, about, unaided, mark } = this.#step;
    const { missed, moving } = this.state;
    const picked = this.#wanted.filter((move) => parts(move).from === board.input.selected?.dataset.from);
    const choices = picked.length ? picked : this.#wanted;
    const move = choices.find((choice) => choice === mark) ?? choices[0];
    const isAided = move && move !== "end" && (!unaided || missed);
    const meant = about && !moving && board.pile(...about);
    const pointed = moves ? isAided && board.pile(parts(move)[picked.length ? "to" : "from"]) : meant;
    for (const pile of board.input.piles("")) {
      pile.classList.toggle("pointed", pile === pointed);
      pile.classList.toggle("meant", pile === meant);
    }
    if (moving === "rival") return t("table.their_turn", { name: t("tutorial.rival") });
    if (!moves || moving) return "";
    return say(isAided ? (picked.length ? "tap_pile" : "tap_card") : unaided ? "on_your_own" : "tap_end");
  }

  #view() {
    const { lesson, step, missed, trouble } = this.state;
    const { name, steps } = this.lessons[lesson];
    const { moves, unaided } = this.#step;
    const label = t("tutorial.progress", { number: lesson + 1, total: this.lessons.length });
    const dots = this.lessons.map((_, index) => h("i", { class: index <= lesson && "reached" }));
    const onward = say(this.#isLast ? "first_game" : steps[step + 1] ? "next" : "next_lesson");
    const key = this.#step.say;
    return this.frame("tutorial", {
      title: say(`lesson_${name}`),
      tools: h("span", { class: "progress", role: "img", "aria-label": label }, dots),
      note: h("p", { key, class: "speech" }, say(key)),
      prompt: () => {
        const expected = this.#point();
        return promptLine(
          trouble || expected,
          trouble ? "trouble" : "",
          this.#wanted.includes("end") &&
            button(t("table.end_turn"), () => this.#try("end"), { kind: "primary" }),
          unaided && !missed && button(t("table.hint"), () => this.#miss(), { icon: "bulb" }),
          !moves &&
            button(onward, () => this.#goOn(), {
              key,
              kind: "primary onward",
              mounted: (next) => next.focus(),
            }),
        );
      },
    });
  }
}

function askForRules() {
  const choices = PRESETS.map((preset) =>
    h(
      "button",
      { type: "button", class: "button tall", onclick: () => navigate(`p/tutorial?rules=${preset}`) },
      t(`app.preset_${preset}`),
      h("span", { class: "muted" }, t(`home.about_${preset}`)),
    ),
  );
  const left = recall("lesson", /** @type {{preset: string, number: number} | null} */ (null));
  const goOn = () => navigate(`p/tutorial?rules=${left?.preset}&lesson=${left?.number}`);
  return lone(
    logo(),
    h("h1", {}, t("tutorial.title")),
    left && button(t("tutorial.go_on", left), goOn, { kind: "primary", icon: "play" }),
    h("p", {}, t(left ? "tutorial.start_again" : "tutorial.which_rules")),
    h(
      "div",
      { class: "stack" },
      choices,
      button(t("app.home"), () => navigate(""), { icon: "home" }),
    ),
  );
}

/** @param {AbortSignal} signal */
export async function open(signal) {
  const preset = PRESETS.find((name) => name === query().get("rules"));
  if (!OFFLINE) refresh();
  if (preset) await new Tutorial(signal, preset).begin(Number(query().get("lesson")) - 1);
  else new Page(signal, null).show(askForRules);
}
