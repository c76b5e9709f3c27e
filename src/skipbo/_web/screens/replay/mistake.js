// One of a review's costliest decisions, on the table as its player saw it: /p/replay?…&mistake=41.
import { attempt } from "../../lib/api.js";
import { button, fill, h, iconButton } from "../../lib/dom.js";
import { navigate } from "../../lib/router.js";
import { needText, t } from "../../lib/text.js";
import { playFrom, showFrame } from "../../shared/coach/frames.js";
import { drawLine } from "../../shared/coach/line.js";
import { loadReview, pathTo, query, saidToAnother } from "../../shared/coach/round.js";
import { Stage } from "../../shared/coach/stage.js";
import { percent, sentences } from "../../shared/coach/words.js";

needText("review");

/** @param {HTMLElement} root @param {import("../../lib/types.js").Replay} replay @param {AbortSignal} signal @returns whether the address names one */
export async function showMistake(root, replay, signal) {
  const { seats, names } = await loadReview();
  const mistake = seats
    .flatMap((seat) => seat.costliest)
    .find(({ at }) => String(at) === query().get("mistake"));
  if (!mistake || signal.aborted) return false;
  const { at, seat, turn, chance, cost } = mistake;
  const { board, note, title, tools } = new Stage(root, "mistake");
  const reset = () => showFrame(board, replay, at, seat, false);
  reset();

  const lines = [
    {
      label: t("review.played", { chance: percent(chance - cost, 1) }),
      moves: mistake.played,
      why: mistake.faults,
    },
    { label: t("review.better", { chance: percent(chance, 1) }), moves: mistake.line, why: mistake.reasons },
  ];
  const speeches = lines.map(({ moves, why }) => {
    const said = sentences(why, names);
    const words = said ? (saidToAnother(said, names, seat) ?? said) : t("review.played_plain");
    return h("div", { class: "speech" }, h("p", {}, words), drawLine(board.view, moves));
  });
  /** @param {number} chosen */
  const choose = (chosen) => {
    reset();
    board.highlight(lines[chosen].moves);
    tabs.forEach((tab, index) => {
      tab.ariaPressed = String(index === chosen);
      speeches[index].classList.toggle("aside", index !== chosen);
    });
    note.scrollTop = 0;
    return lines[chosen].moves;
  };
  const tabs = lines.map(({ label }, index) => button(label, () => board.preview(choose(index))));

  title.textContent = t("review.decision_of", { name: names[seat], turn });
  fill(
    tools,
    button(
      t("review.try_it"),
      attempt(() => playFrom(replay, at, seat, "casual")),
    ),
    iconButton("close", t("review.back"), () => navigate(`${pathTo("review")}#seat-${seat}`)),
  );
  fill(note, ...speeches);
  fill(board.prompt, h("div", { class: "tabs" }, ...tabs));
  choose(1);
  return true;
}
