// One of a review's costliest decisions, on the table as its player saw it: /p/replay?…&mistake=41.
import { line, pilesIn, sentences } from "../../panels/advice.js";
import { loadRound, query } from "../../panels/records.js";
import { flush } from "../../state/store.js";
import { navigate } from "../../ui/app.js";
import { button, iconButton } from "../../ui/elements.js";
import { h } from "../../ui/render.js";
import { percent, t } from "../../ui/text.js";
import { pathTo, playFrom, saidToAnother, showFrame, viewOf } from "./round.js";
import { Stage } from "./stage.js";

/** @param {AbortSignal} signal @param {Replay} replay @returns whether the address names one */
export async function showMistake(signal, replay) {
  const { seats, names } = await loadRound("review");
  const mistake = seats
    .flatMap((seat) => seat.costliest)
    .find(({ at }) => String(at) === query().get("mistake"));
  if (!mistake || signal.aborted) return false;
  const { at, seat, turn, chance, cost } = mistake;
  const stage = new Stage(signal, { chosen: 1 });
  const { board } = stage;
  const lines = [
    {
      label: t("review.played", { chance: percent(chance - cost, 1) }),
      moves: mistake.played,
      why: mistake.faults,
    },
    { label: t("review.better", { chance: percent(chance, 1) }), moves: mistake.line, why: mistake.reasons },
  ];
  /** @param {number} chosen */
  function choose(chosen) {
    stage.set({ chosen });
    board.options.named = pilesIn(lines[chosen].why);
    showFrame(board, replay, at, seat, false);
    board.highlight(lines[chosen].moves);
    return lines[chosen].moves;
  }
  stage.show(() =>
    stage.frame("mistake", {
      title: t("review.decision_of", { name: names[seat], turn }),
      tools: [
        button(t("review.try_it"), () => playFrom(replay, at, seat, "casual")),
        iconButton("close", t("review.back"), () => navigate(`${pathTo("review")}#seat-${seat}`)),
      ],
      // Both are there, so that the note keeps its height.
      note: lines.map(({ moves, why }, index) => {
        const said = sentences(why, names);
        const words = said ? (saidToAnother(said, names, seat) ?? said) : t("review.played_plain");
        const cards = line(viewOf(replay.frames[at].position, seat), moves);
        return h(
          "div",
          { class: index === stage.state.chosen ? "speech" : "speech aside" },
          h("p", {}, words),
          cards,
        );
      }),
      prompt: () =>
        h(
          "div",
          { class: "tabs" },
          lines.map(({ label }, index) =>
            button(label, () => void board.preview(choose(index)), {
              "aria-pressed": `${index === stage.state.chosen}`,
            }),
          ),
        ),
    }),
  );
  flush();
  choose(1);
  return true;
}
