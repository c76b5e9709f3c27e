// One of a review's costliest decisions, on the table as its player saw it: /p/replay?…&mistake=41.
import { button, fill, h, iconButton } from "../lib/dom.js";
import { navigate } from "../lib/router.js";
import { needText, t } from "../lib/text.js";
import { showFrame } from "./frames.js";
import { drawLine } from "./line.js";
import { loadReview, pathTo, query, saidToAnother } from "./round.js";
import { Stage } from "./stage.js";
import { percent, sentences } from "./words.js";

needText("review");

/** @param {HTMLElement} root @param {import("./types.js").Replay} replay @param {AbortSignal} signal @returns whether the address names one */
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
  /** @param {number} chosen */
  const choose = (chosen) => {
    const { moves, why, label } = lines[chosen];
    reset();
    board.highlight(moves);
    tabs.forEach((tab, index) => {
      tab.ariaPressed = String(index === chosen);
    });
    const said = sentences(why, names);
    const words = said ? (saidToAnother(said, names, seat) ?? said) : t("review.played_plain");
    fill(
      note,
      h(
        "div",
        { class: "speech" },
        h("p", {}, h("strong", {}, label), " · ", words),
        drawLine(board.view, moves),
      ),
    );
    return moves;
  };
  const tabs = lines.map(({ label }, index) =>
    button(label, () => board.preview(choose(index)), { icon: "play" }),
  );

  title.textContent = t("review.decision_of", { name: names[seat], turn });
  fill(
    tools,
    iconButton("play", t("coach.replay"), () => navigate(pathTo("replay", { move: at }))),
    iconButton("close", t("review.back"), () => navigate(`${pathTo("review")}#seat-${seat}`)),
  );
  fill(board.prompt, h("div", { class: "tabs" }, ...tabs));
  choose(1);
  return true;
}
