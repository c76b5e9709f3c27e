// The people on this device. The server knows who they are; storage has a copy of what belongs to whoever is
// playing. Only what has changed here is sent, so a device that was away does not undo what the others did.
/** @import { Household, Profile } from "../lib/types.js" */

import { api, OFFLINE } from "../lib/api.js";
import { route } from "../lib/router.js";
import { changeSettings, settings } from "../lib/settings.js";
import { newKey, recall, remember, storedKeys } from "../lib/storage.js";
import { addMarks, allMarks } from "./coach/ticks.js";

/** @type {Profile} */
const NOTHING = { name: null, setup: null, lesson: null, rules: {}, puzzles: {} };
const TEXTS = /** @type {const} */ (["setup", "lesson"]);
const MOST_RULES = 100;

/** @returns {Omit<Household, "profile">} */
export const household = () => recall("household", { people: [], current: null, devices: [] });

/** @returns {Profile} */
function local() {
  const [setup, lesson] = TEXTS.map((key) => JSON.stringify(recall(key, null)));
  const saved = recall("saved_rules", /** @type {{name: string}[]} */ ([])).slice(-MOST_RULES);
  const rules = Object.fromEntries(saved.map((each) => [each.name, JSON.stringify(each)]));
  return { name: settings.name || null, setup, lesson, rules, puzzles: allMarks() };
}

/** What differs from the server's last answer. */
function changes() {
  const [now, base] = [local(), { ...NOTHING, ...recall("profile", {}) }];
  const rules = Object.keys({ ...base.rules, ...now.rules }).filter(
    (name) => base.rules[name] !== now.rules[name],
  );
  const days = Object.entries(now.puzzles).filter(
    ([day, marks]) =>
      new Date(day).toJSON()?.startsWith(day) && marks.some((mark) => !base.puzzles[day]?.includes(mark)),
  );
  return {
    ...Object.fromEntries(
      TEXTS.flatMap((key) => (now[key] === (base[key] ?? "null") ? [] : [[key, now[key]]])),
    ),
    ...(rules.length > 0 && {
      rules: Object.fromEntries(rules.map((name) => [name, now.rules[name] ?? null])),
    }),
    ...(days.length > 0 && { puzzles: Object.fromEntries(days) }),
  };
}

/** A program may have stored any text. @param {string | null} text */
function parsed(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/** @param {Household} answer @param {Profile | null} sent what was stored here and has reached the server */
function take({ profile, ...now }, sent) {
  const [before, stored] = [household(), local()];
  const isOther = Boolean(before.current) && before.current !== now.current;
  if (before.people.some(({ id }) => !now.people.some((person) => person.id === id))) dropSeats(now);
  /** Nothing is written that is there already, since another tab may be changing it. @param {keyof Profile} key */
  const isStale = (key) => {
    const [here, there, asked] = [stored[key], profile[key], sent?.[key]].map((each) =>
      JSON.stringify(each === "null" ? null : each),
    );
    return here !== there && (isOther || here === asked);
  };
  remember("profile", profile);
  if (isOther) for (const key of ["puzzles", "record"]) remember(key, null);
  addMarks(profile.puzzles);
  for (const key of TEXTS) if (isStale(key)) remember(key, parsed(profile[key]));
  const rules = Object.entries(profile.rules).map(([name, text]) => ({ ...parsed(text), name }));
  if (isStale("rules")) remember("saved_rules", rules);
  if ((isOther || profile.name) && isStale("name")) changeSettings({ name: profile.name ?? "" });
  remember("household", now); // Last, so that another tab never takes the old copy for the new person's.
}

/** Someone has gone. Those who stay get their tokens again, unless they came by a link. @param {Omit<Household, "profile">} now */
function dropSeats({ people }) {
  const linked = people.length ? recall("linked", /** @type {string[]} */ ([])) : [];
  for (const key of storedKeys(/^(seats|claim)\./))
    if (!linked.some((code) => key.endsWith(code))) remember(key, null);
  remember("linked", linked);
  if (!people.length) remember("push", false); // The server has ended them.
}

/** Several browsers may have this key, and none could be removed alone. @param {Household} now */
async function takeOwnKey({ people, current }) {
  const key = newKey();
  for (const { id } of [...people].sort((a, b) => +(a.id === current) - +(b.id === current))) {
    const { secret } = await api("people/links", { method: "POST", person: id });
    await api("people/links/follow", { body: { secret, merge: false }, key });
  }
  remember("player", key);
}

/** @param {() => unknown} [change] */
async function exchange(change) {
  const [sent, body, { current }] = [local(), changes(), household()];
  let isRefused = false;
  if (Object.keys(body).length)
    await api("history/profile", { body }).catch((error) => {
      // Neither may keep anyone from changing who is playing.
      isRefused = ["person_gone", "bad_request", "too_large"].includes(error.code);
      if (!isRefused) throw error;
    });
  await change?.();
  /** @type {Household} */
  let now = await api("people");
  /** @param {Promise<unknown>} mend */
  const after = async (mend) => {
    await mend;
    now = await api("people");
  };
  if (now.people.length && !now.current)
    await after(api("people/current", { body: {}, person: now.people[0].id }));
  if (!OFFLINE && now.devices.some((each) => each.here && each.shared_key)) await after(takeOwnKey(now));
  // Once, before this device has anyone: earlier releases kept the name in its storage alone.
  if (sent.name && !current && !now.profile.name)
    await after(api("history/profile", { body: { name: sent.name } }).catch(() => {}));
  if (current === household().current) take(now, isRefused ? null : sent); // Or else another tab has newer news.
  keepInStep();
}

/** @type {Promise<unknown>} */
let exchanging = Promise.resolve();

/** Send this device's changes and take the server's. @param {() => unknown} [change] a request that changes who is who */
export function sync(change) {
  const done = exchanging.then(() => exchange(change));
  exchanging = done.catch(() => {});
  return done;
}

const onShow = () => {
  const { people, current } = household();
  return JSON.stringify([people.length > 1 && [people, current], local().setup, local().rules]);
};

/** The same in the background. After a failure, the next call makes up for it. */
export async function refresh() {
  const [shown, { current }] = [onShow(), household()];
  await sync().catch(() => {});
  const isOther = current && current !== household().current;
  if (document.querySelector("dialog")) return;
  if ((isOther && !isAtTable()) || (shown !== onShow() && document.querySelector(".home"))) route();
}

/** Its seats stay as they are, whoever is playing. */
const isAtTable = () => /\/t\/[^/]+$/.test(location.pathname);

let [timer, isListening] = [0, false];

function keepInStep() {
  if (isListening) return;
  isListening = true;
  for (const key of [...TEXTS, "saved_rules", "puzzles"])
    addEventListener(`stored:${key}`, () => {
      clearTimeout(timer);
      timer = setTimeout(() => Object.keys(changes()).length && refresh(), 300);
    });
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  addEventListener("person_gone", () => household().current && refresh());
  // A dialog here must not act for someone whom another tab has switched to.
  addEventListener("storage", ({ key, oldValue }) => {
    const before = key === "skipbo.household" && parsed(oldValue)?.current;
    if (!before || before === household().current) return;
    changeSettings({ name: recall("profile", NOTHING).name ?? "" });
    if (!isAtTable()) route();
  });
}
