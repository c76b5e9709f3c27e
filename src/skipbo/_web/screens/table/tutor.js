// Before a turn ends with a large mistake, the tutor says so and offers a second try.
/** @import { Table } from "./table.js" */
/** @import { Mistake } from "../../lib/types.js" */
import { attempt } from "../../lib/api.js";
import { openDialog } from "../../lib/dialog.js";
import { button, h } from "../../lib/dom.js";
import { settings } from "../../lib/settings.js";
import { t } from "../../lib/text.js";
import { percent, sentences } from "../../shared/coach/words.js";
import { showAdvice } from "./hint.js";

/** @param {Mistake} mistake @param {string[]} names @returns {Promise<string>} "keep", "show", or else try again */
function ask({ chance, cost, faults }, names) {
  const dialog = openDialog(
    t("coach.tutor_title"),
    "tutor",
    h("p", {}, t("coach.tutor_cost", { best: percent(chance), played: percent(chance - cost) })),
    faults.length > 0 && h("p", {}, sentences(faults, names)),
    button(t("coach.tutor_retry"), () => dialog.close(), { kind: "primary", icon: "undo" }),
    button(t("coach.tutor_show"), () => dialog.close("show"), { icon: "bulb" }),
    button(t("coach.tutor_keep"), () => dialog.close("keep")),
  );
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue)));
}

/** Undo the moves since the mistake began. @param {Table} table @param {Mistake} mistake @param {boolean} advise */
async function goBack(table, mistake, advise) {
  /** @type {{version: number, moves: number}} */
  let state = table.state;
  while (state.moves > mistake.at)
    state = await table.connection.request("/undo", { version: state.version });
  const arrived = () => {
    if (table.state.version < state.version) return;
    table.removeEventListener("shown", arrived);
    if (advise) showAdvice(table, mistake);
  };
  table.addEventListener("shown", arrived);
  table.turn.conclude(null);
  table.redraw();
}

/** @param {Table} table */
export function attach(table) {
  let warnedIn = "";
  // A turn that has ended and is then taken back is a new turn.
  table.addEventListener("shown", () => {
    if (table.state.view.turn !== table.state.seat) warnedIn = "";
  });
  table.turnChecks.push(async (move) => {
    const { deal, version, view, seats } = table.state;
    const turn = `${deal}/${view.turns}`;
    if (!settings.tutor || warnedIn === turn) return true;
    // A tutor who cannot be reached must not hold up the game.
    const { mistake } = await table.connection.request("/tutor", { version, move }).catch(() => ({}));
    if (!mistake || table.signal.aborted) return true;
    warnedIn = turn;
    const names = seats.map((seat) => seat.name);
    const answer = await ask(mistake, names);
    if (answer === "keep") return true;
    await attempt(() => goBack(table, mistake, answer === "show"))();
    return false;
  });
}
