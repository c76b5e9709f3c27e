// The page /p/tutorial?rules=open&lesson=3. Without rules, it asks for them.
import { logo } from "../../board/cards.js";
import { parts } from "../../board/moves.js";
import { drawRace } from "../../board/race.js";
import { sound } from "../../board/sound.js";
import { attempt, errorText, serverInfo } from "../../lib/api.js";
import { announce, button, fill, h, pause, refill } from "../../lib/dom.js";
import { navigate } from "../../lib/router.js";
import { pace } from "../../lib/settings.js";
import { recall, remember } from "../../lib/storage.js";
import { needText, t } from "../../lib/text.js";
import { Practice } from "../../shared/coach/practice.js";
import { Stage } from "../../shared/coach/stage.js";
import { startSolo } from "../../shared/solo.js";
import { lessons, positionOf } from "./lessons.js";

needText("tutorial", "home");

const PRESETS = /** @type {const} */ (["open", "classic"]);

class Tutorial {
  #stage;
  #lessons;
  #rules;
  #preset;
  #practice = /** @type {Practice} */ (/** @type {unknown} */ (null));
  /** Where the learner is: the lesson, its step, and how many of that step's moves are made. */
  #at = { lesson: 0, step: 0, made: 0 };
  #missed = false;
  #signal;

  /** @param {HTMLElement} root @param {"open" | "classic"} preset @param {import("../../lib/types.js").Rules} rules @param {AbortSignal} signal */
  constructor(root, preset, rules, signal) {
    this.#stage = new Stage(root, "tutorial");
    this.#lessons = lessons(preset);
    this.#preset = preset;
    this.#rules = rules;
    this.#signal = signal;
    const { board } = this.#stage;
    board.options = { players: [{ name: t("app.you") }, { name: t("tutorial.rival") }], seat: 0 };
    this.#stage.on("move", (move) => this.#try(move));
    this.#stage.on("refused", (move) =>
      this.#practice.check(move).catch((error) => this.#miss(errorText(error))),
    );
    board.addEventListener("click", (event) => this.#tapWhileReading(event), { capture: true });
    board.addEventListener("selection", () => this.#practice && this.#point());
  }

  /** @param {number} wanted counted from 0 */
  async begin(wanted) {
    const lesson = this.#lessons[wanted] ? wanted : 0;
    const practice = new Practice(this.#stage.board, positionOf(this.#lessons[lesson].cards, this.#rules));
    await practice.goTo([]);
    if (this.#signal.aborted) return;
    history.replaceState(null, "", `?rules=${this.#preset}&lesson=${lesson + 1}`);
    remember("lesson", lesson ? { preset: this.#preset, number: lesson + 1 } : null);
    this.#practice = practice;
    this.#enter(lesson, 0);
  }

  get #step() {
    return this.#lessons[this.#at.lesson].steps[this.#at.step];
  }

  /** The legal moves that the step asks for next. */
  get #wanted() {
    const pattern = this.#step.moves?.[this.#at.made];
    return this.#stage.board.view.legal.filter((move) => pattern?.test(move));
  }

  /** @param {number} lesson @param {number} step */
  #enter(lesson, step) {
    const { board, note, title, tools } = this.#stage;
    this.#at = { lesson, step, made: 0 };
    this.#missed = false;
    const { name } = this.#lessons[lesson];
    const words = t(`tutorial.${this.#step.say}`, { name: t("tutorial.rival") });
    const count = this.#lessons.length;
    title.textContent = t(`tutorial.lesson_${name}`);
    const label = t("tutorial.progress", { number: lesson + 1, total: count });
    const dots = this.#lessons.map((_, index) => h("i", { class: index <= lesson && "reached" }));
    fill(tools, h("span", { class: "progress", role: "img", "aria-label": label }, ...dots));
    fill(note, h("p", { class: "speech" }, words));
    announce(words);
    board.show(board.view, { readOnly: !this.#step.moves });
    this.#point();
  }

  /** Mark the card to pick up or, once it is picked up, the pile it goes on. */
  #point() {
    const stage = this.#stage;
    const { board } = stage;
    const { moves, about, unaided, mark } = this.#step;
    if (moves && !board.view.legal.length) return;
    const { selected } = board.input;
    const wanted = this.#wanted;
    const picked = wanted.filter((move) => parts(move).from === selected?.dataset.from);
    const choices = picked.length ? picked : wanted;
    const move = choices.find((choice) => choice === mark) ?? choices[0];
    const aided = move && move !== "end" && (!unaided || this.#missed);
    const marked = aided ? board.pile(parts(move)[picked.length ? "to" : "from"]) : undefined;
    this.#mark(marked, about && board.pile(...about));
    drawRace(board.left, { view: board.view, seats: board.options.players, scores: [] });
    if (!moves) stage.expect("");
    else if (aided) stage.expect(t(picked.length ? "tutorial.tap_pile" : "tutorial.tap_card"));
    else stage.expect(t(unaided ? "tutorial.on_your_own" : "tutorial.tap_end"));
    this.#offer();
  }

  /** @param {HTMLElement} [pointed] @param {HTMLElement} [meant] */
  #mark(pointed, meant) {
    for (const pile of this.#stage.board.input.piles("")) {
      pile.classList.toggle("pointed", pile === (this.#step.moves ? pointed : meant));
      pile.classList.toggle("meant", pile === meant);
    }
  }

  #offer() {
    const { buttons } = this.#stage;
    const { lesson, step } = this.#at;
    const { moves, unaided } = this.#step;
    const canEnd = this.#wanted.includes("end");
    refill(buttons, [lesson, step, canEnd, this.#missed], () => {
      if (canEnd)
        return [
          button(
            t("table.end_turn"),
            attempt(() => this.#try("end")),
            { kind: "primary" },
          ),
        ];
      if (unaided && !this.#missed) return [button(t("table.hint"), () => this.#miss(), { icon: "bulb" })];
      return [!moves && this.#wayOn()];
    });
    if (!moves) buttons.querySelector("button")?.focus();
  }

  #wayOn() {
    const { lesson, step } = this.#at;
    /** @param {string} label @param {() => unknown} action */
    const onward = (label, action) => button(label, attempt(action), { kind: "primary onward" });
    if (this.#lessons[lesson].steps[step + 1])
      return onward(t("tutorial.next"), () => this.#enter(lesson, step + 1));
    if (this.#lessons[lesson + 1]) return onward(t("tutorial.next_lesson"), () => this.begin(lesson + 1));
    sound("win");
    remember("lesson", null);
    return onward(t("tutorial.first_game"), () => {
      const changes = { stock: 10 };
      if (!recall("setup", null)) remember("setup", { preset: this.#preset, changes, bots: ["beginner"] });
      return startSolo({ rules: { ...this.#rules, ...changes }, bots: { 1: "beginner" }, starter: 0 });
    });
  }

  /** A newcomer taps what the arrow points at, which would open its owner's discards. @param {Event} event */
  #tapWhileReading(event) {
    const pile = /** @type {Element} */ (event.target).closest(".pile");
    if (!pile || this.#step.moves) return;
    event.stopPropagation();
    if (pile.matches(".pointed")) this.#stage.buttons.querySelector("button")?.click();
  }

  /** @param {string} [why] */
  #miss(why) {
    this.#missed = true;
    this.#point();
    if (why) this.#stage.warn(why);
  }

  /** @param {string} move */
  async #try(move) {
    const { moves = [], reply = [], traps } = this.#step;
    if (!this.#wanted.includes(move)) {
      return this.#miss(t(`tutorial.${traps?.[move] ?? "not_now"}`, { name: t("tutorial.rival") }));
    }
    const { lesson, step } = this.#at;
    const goBack = this.#practice.bookmark();
    const last = this.#at.made + 1 === moves.length;
    this.#mark();
    this.#stage.expect("");
    try {
      await this.#practice.play(move);
      for (const theirs of last ? reply : []) {
        this.#stage.expect(t("table.their_turn", { name: t("tutorial.rival") }));
        await pause(pace().rest * 3);
        await this.#practice.play(theirs);
      }
    } catch (error) {
      goBack();
      return this.#miss(errorText(error));
    }
    if (last) return this.#enter(lesson, step + 1);
    this.#at.made++;
    this.#point();
  }
}

/** @param {HTMLElement} root */
function askForRules(root) {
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
  fill(
    root,
    h(
      "main",
      { class: "sheet lone" },
      logo(),
      h("h1", {}, t("tutorial.title")),
      left && button(t("tutorial.go_on", left), goOn, { kind: "primary", icon: "play" }),
      h("p", {}, t(left ? "tutorial.start_again" : "tutorial.which_rules")),
      h(
        "div",
        { class: "stack" },
        ...choices,
        button(t("app.home"), () => navigate(""), { icon: "home" }),
      ),
    ),
  );
}

/** @type {import("../../lib/router.js").Screen["show"]} */
export async function show(root, _match, signal) {
  const query = new URLSearchParams(location.search);
  const preset = PRESETS.find((name) => name === query.get("rules"));
  if (!preset) return askForRules(root);
  const { presets } = await serverInfo();
  if (signal.aborted) return;
  await new Tutorial(root, preset, presets[preset][2], signal).begin(Number(query.get("lesson")) - 1);
}
