// Making one person of two, as after an import or a mistyped name.
import { api, markStale } from "../../api/calls.js";
import { sync } from "../../api/household.js";
import { areAlike, nameOf } from "../../panels/people.js";
import { household } from "../../state/storage.js";
import { actions, button, choice, confirmed, openDialog } from "../../ui/elements.js";
import { h } from "../../ui/render.js";
import { t } from "../../ui/text.js";

/** @typedef {{id: string, name: string, rounds?: number}} Known */

/** @param {Known[]} pair the second's name stays */
async function makeOne(pair) {
  await sync(() => api("POST people/same", { body: { people: pair.map(({ id }) => id) } }));
  markStale();
}

/** The pairs that are not known to have met. @param {PastGames} history @returns {Known[][]} */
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
const label = ({ name, rounds }) => (rounds ? t("devices.with_rounds", { name, count: rounds }) : name);

/** @param {Known[]} pair */
async function confirmNamesakes(pair) {
  const title = t("devices.namesakes", { name: pair[0].name });
  if (await confirmed(title, t("devices.same_about"), t("devices.make_one"))) await makeOne(pair);
}

/** @param {Known[][]} pairs */
function askWhich(pairs) {
  let chosen = pairs[0];
  /** @param {Known[][]} among @param {0 | 1} side */
  function field(among, side) {
    const options = new Map(among.map((pair) => [pair[side].id, label(pair[side])]));
    return choice(
      `side${side}`,
      t(side ? "devices.same_second" : "devices.same_first"),
      chosen[side].id,
      [...options],
      (id) => {
        chosen = among.find((pair) => pair[side].id === id) ?? chosen;
      },
    );
  }
  openDialog(t("devices.same_title"), "question", (close) => [
    h("p", {}, t("devices.same_about")),
    field(pairs, 0),
    field(
      pairs.filter(([first]) => first === chosen[0]),
      1,
    ),
    button(t("devices.make_one"), () => makeOne(chosen).then(close), { kind: "primary" }),
  ]);
}

/** A button for two of one name, and a form for any others. @param {PastGames} history */
export function sameButtons(history) {
  const pairs = candidates(history);
  const namesakes = pairs.find(([one, other]) => areAlike(one.name, other.name));
  return (
    pairs.length > 0 &&
    actions(
      namesakes &&
        button(t("devices.namesakes", { name: namesakes[0].name }), () => confirmNamesakes(namesakes)),
      pairs.length > (namesakes ? 2 : 0) && button(t("devices.same_title"), () => askWhich(pairs)),
    )
  );
}
