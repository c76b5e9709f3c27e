// The page /p/replay. Its address keeps the move and the view: &move=12&seat=1&cards=own.
/** @import { Replay } from "../../lib/types.js" */

import { attempt, OFFLINE, serverInfo } from "../../lib/api.js";
import { openDialog } from "../../lib/dialog.js";
import { announce, button, fill, h, iconButton, pause } from "../../lib/dom.js";
import { choice } from "../../lib/form.js";
import { load } from "../../lib/load.js";
import { navigate } from "../../lib/router.js";
import { pace } from "../../lib/settings.js";
import { needText, t } from "../../lib/text.js";
import { playFrom, scrubber, showFaceDown, showFrame, viewOf } from "../../shared/coach/frames.js";
import { downloadButton, isShared, loadReplay, pathTo, query } from "../../shared/coach/round.js";
import { Stage } from "../../shared/coach/stage.js";
import { stayAtTable } from "../../shared/coach/staying.js";
import { wonBy } from "../../shared/coach/words.js";
import { describe } from "../../shared/describe.js";
import { showMistake } from "./mistake.js";

needText("replay");

/** A whole number from the address, brought into range. @param {string} name @param {number} most */
const asked = (name, most) => Math.max(0, Math.min(Math.trunc(Number(query().get(name))) || 0, most));

/** @param {Replay} replay @param {number} at @param {number} seat */
async function offerToPlayOn(replay, at, seat) {
  const levels = (await serverInfo()).bots;
  const chosen = { seat, level: "casual" };
  const start = attempt(() => playFrom(replay, at, chosen.seat, chosen.level));
  openDialog(
    t("replay.play_on"),
    "",
    h("p", {}, t("replay.play_on_about")),
    choice(
      "seat",
      t("replay.play_as"),
      seat,
      replay.names.map((name, index) => [index, name]),
      (value) => Object.assign(chosen, { seat: value }),
    ),
    choice(
      "level",
      t("replay.against"),
      chosen.level,
      levels.map((level) => [level, t(`app.level_${level}`)]),
      (level) => Object.assign(chosen, { level }),
    ),
    button(t("replay.start"), start, { kind: "primary", icon: "play" }),
  );
}

class Player {
  #stage;
  #replay;
  #signal;
  #last;
  #at;
  #seat;
  #open = query().get("cards") !== "own";
  #playing = false;
  /** Rises with each jump, which stops a glide that is under way. */
  #jumps = 0;
  #addressTimer = 0;
  #caption = h("p", { class: "caption" });
  #controls;

  /** @param {HTMLElement} root @param {Replay} replay @param {AbortSignal} signal */
  constructor(root, replay, signal) {
    this.#stage = new Stage(root, "replay");
    this.#replay = replay;
    this.#signal = signal;
    this.#last = replay.frames.length - 1;
    this.#at = asked("move", this.#last);
    this.#seat = asked("seat", replay.names.length - 1);
    this.#controls = {
      back: iconButton("back", t("replay.back"), () => this.#jump(this.#at - 1)),
      play: iconButton("play", t("replay.play"), () => this.#playThrough()),
      pause: iconButton("pause", t("replay.pause"), () => this.#jump(this.#at)),
      forward: iconButton("forward", t("replay.forward"), () => this.#step(false)),
      slider: scrubber(t("replay.move"), this.#last, (at) => this.#jump(at)),
    };
    const playOn = attempt(() => {
      this.#jump(this.#at);
      return offerToPlayOn(replay, this.#at, this.#seat);
    });
    this.playOn = button(t("replay.play_on"), playOn);
    const { board, note, tools } = this.#stage;
    const peek = (/** @type {Event} */ tap) =>
      this.#open && showFaceDown(tap, replay.frames[this.#at].position);
    board.addEventListener("click", peek, { capture: true });
    fill(board.prompt, ...Object.values(this.#controls));
    fill(note, this.#viewField(), this.playOn, this.#caption);
    const share = attempt(async () => {
      const { linkPanel } = await load(import("../../shared/share.js"));
      openDialog(t("replay.share"), "", await linkPanel(this.#path, h("p", {}, t("replay.share_about"))));
    });
    fill(
      tools,
      !OFFLINE && isShared() && iconButton("link", t("replay.share"), share),
      downloadButton(),
      iconButton("chart", t("coach.review"), () => navigate(pathTo("review"))),
    );
    this.#draw();
  }

  get #path() {
    return pathTo("replay", { seat: this.#seat, move: this.#at, cards: this.#open ? "all" : "own" });
  }

  #viewField() {
    /** @type {[number | null, string][]} */
    const seats = this.#replay.names.map((name, seat) => [seat, t("replay.view_seat", { name })]);
    const now = this.#open ? null : this.#seat;
    return choice("view", t("replay.view"), now, [[null, t("replay.view_all")], ...seats], (seat) => {
      this.#open = seat === null;
      this.#seat = seat ?? this.#seat;
      this.#jump(this.#at);
    });
  }

  /** @param {number} at */
  #jump(at) {
    this.#jumps++;
    this.#playing = false;
    this.#at = Math.max(0, Math.min(at, this.#last));
    this.#draw();
  }

  /** Show the next move happening. @param {boolean} playing @returns whether nothing came between */
  async #step(playing) {
    const { board } = this.#stage;
    this.#jump(this.#at);
    const { event, position } = this.#replay.frames[this.#at + 1] ?? {};
    if (!event || !position) return false;
    const jumps = this.#jumps;
    this.#playing = playing;
    this.#at++;
    this.#drawControls();
    if (!playing) announce(this.#caption.textContent);
    if (board.options.hands) {
      board.options.hands = structuredClone(board.options.hands);
      const hand = board.options.hands[event.seat];
      if (event.move[0] === "H") hand.splice(hand.indexOf(event.card ?? 0), 1);
    }
    await board.land(event);
    if (jumps !== this.#jumps) return false;
    board.options.hands &&= position.seats.map(({ hand }) => hand);
    await board.settle(event, viewOf(position, this.#seat));
    const undisturbed = jumps === this.#jumps;
    this.#draw();
    if (playing) await pause(pace().rest + 150);
    return undisturbed && jumps === this.#jumps;
  }

  async #playThrough() {
    if (this.#at === this.#last) this.#jump(0);
    while (!this.#signal.aborted && (await this.#step(true)));
  }

  #draw() {
    showFrame(this.#stage.board, this.#replay, this.#at, this.#seat, this.#open);
    this.#drawControls();
    // Browsers limit how often the address may change.
    clearTimeout(this.#addressTimer);
    const keepPlace = () => this.#signal.aborted || history.replaceState(null, "", `../${this.#path}`);
    this.#addressTimer = setTimeout(keepPlace, 350);
  }

  #drawControls() {
    const { names, frames, result } = this.#replay;
    const { play, pause, slider } = this.#controls;
    const { event } = frames[this.#at];
    const won = this.#at === this.#last && result;
    const focused = play.matches(":focus") || pause.matches(":focus");
    play.hidden = this.#playing;
    pause.hidden = !this.#playing;
    if (focused) (this.#playing ? pause : play).focus();
    slider.value = String(this.#at);
    this.playOn.disabled = Boolean(won && !won.stopped);
    this.#stage.title.textContent = t("replay.title", { number: this.#at, total: this.#last });
    const what = event ? describe(event, names[event.seat]) : t("replay.dealt");
    const ending = won ? [won.stopped && t("replay.stopped"), wonBy(won.winners, names)] : [];
    this.#caption.textContent = [what, ...ending].filter(Boolean).join(" ");
    slider.ariaValueText = `${this.#at}. ${this.#caption.textContent}`;
  }
}

/** @type {import("../../lib/router.js").Screen["show"]} */
export async function show(root, _match, signal) {
  stayAtTable(signal);
  const replay = await loadReplay();
  if (query().has("mistake") && (await showMistake(root, replay, signal))) return;
  if (!signal.aborted) new Player(root, replay, signal);
}
