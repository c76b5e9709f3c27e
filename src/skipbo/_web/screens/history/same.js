// Making one person of two, as after an import or a mistyped name.
/** @import { History } from "../../lib/types.js" */

import { api, attempt } from "../../lib/api.js";
import { confirmed, openDialog } from "../../lib/dialog.js";
import { button, h } from "../../lib/dom.js";
import { choice, redraw } from "../../lib/form.js";
import { route } from "../../lib/router.js";
import { t } from "../../lib/text.js";
import { household, sync } from "../../shared/household.js";
import { areAlike, nameOf } from "../../shared/people.js";

/** @typedef {{id: string, name: string, rounds?: number}} Known */

/** @param {Known[]} pair the second's name stays */
async function makeOne(pair) {
  await sync(() => api("people/same", { body: { people: pair.map(({ id }) => id) } }));
  await route();
}

/** The pairs that are not known to have met. @param {History} history @returns {Known[][]} */
function candidates({ head_to_head }) {
  const { people, current } = household();
  const rowWith = (/** @type {string} */ id) =>
    head_to_head.find(({ you, people }) => you && people[1] === id);
  const opponents = head_to_head.flatMap(({ people, names }) =>
    people.map((id, at) => ({ id, name: names[at] })),
  );
  const held = people.map((person) => ({ id: person.id, name: nameOf(person) }));
  const all = [
    ...new Map(
      [...opponents, ...held].map((each) => [each.id, { ...each, rounds: rowWith(each.id)?.rounds }]),
    ).values(),
  ];
  /** @param {string[]} ids */
  const couldBeOne = (ids) =>
    !head_to_head.some((row) => ids.every((id) => row.people.includes(id))) &&
    (!ids.includes(current ?? "") || ids.every((id) => held.some((each) => each.id === id)));
  return all.flatMap((one) =>
    all.flatMap((other) => (one !== other && couldBeOne([one.id, other.id]) ? [[one, other]] : [])),
  );
}

/** @param {Known} person */
const label = ({ name, rounds }) => (rounds ? t("people.with_rounds", { name, count: rounds }) : name);

/** @param {Known[]} pair */
async function confirmNamesakes(pair) {
  const title = t("people.namesakes", { name: pair[0].name });
  if (await confirmed(title, t("people.same_about"), t("people.make_one"))) await makeOne(pair);
}

/** @param {Known[][]} pairs */
function askWhich(pairs) {
  let chosen = pairs[0];
  const form = h("div", { class: "stack" });
  /** @param {Known[][]} among @param {0 | 1} side */
  const field = (among, side) => {
    const options = [...new Map(among.map((pair) => [pair[side], pair])).values()];
    const value = options.find((pair) => pair[side] === chosen[side]) ?? chosen;
    return choice(
      `side${side}`,
      t(side ? "people.same_second" : "people.same_first"),
      value,
      options.map((pair) => [pair, label(pair[side])]),
      (pair) => {
        chosen = pair;
        if (!side) draw();
      },
    );
  };
  const draw = () =>
    redraw(
      form,
      field(pairs, 0),
      field(
        pairs.filter(([first]) => first === chosen[0]),
        1,
      ),
    );
  draw();
  const submit = button(
    t("people.make_one"),
    attempt(() => makeOne(chosen)),
    { kind: "primary" },
  );
  openDialog(t("people.same_title"), "question", h("p", {}, t("people.same_about")), form, submit);
}

/** A button for two of one name, and a form for any others. @param {History} history */
export function sameButtons(history) {
  const pairs = candidates(history);
  const namesakes = pairs.find(([one, other]) => areAlike(one.name, other.name));
  return (
    pairs.length > 0 &&
    h(
      "div",
      { class: "actions" },
      namesakes &&
        button(
          t("people.namesakes", { name: namesakes[0].name }),
          attempt(() => confirmNamesakes(namesakes)),
        ),
      pairs.length > (namesakes ? 2 : 0) && button(t("people.same_title"), () => askWhich(pairs)),
    )
  );
}
