// The people on this device. The server knows who they are; storage has a copy of what belongs to whoever is
// playing. Only what has changed here is sent, so a device that was away does not undo what the others did.
import {
  addMarks,
  allMarks,
  changeSettings,
  household,
  linked,
  recall,
  remember,
  savedRules,
  settings,
  stored,
  storedKeys,
} from "../state/storage.js";
import { closeDialogs } from "../state/store.js";
import { allow, api, markStale, newKey, OFFLINE } from "./calls.js";

/** @type {Profile} */
const NOTHING = { name: null, face: null, setup: null, lesson: null, rules: {}, puzzles: {}, practised: [] };
const TEXTS = /** @type {const} */ (["setup", "lesson"]);
const MOST_RULES = 100;

/** @returns {Profile} */
function local() {
  const [setup, lesson] = TEXTS.map((key) => JSON.stringify(recall(key, null)));
  const saved = savedRules().slice(-MOST_RULES);
  const rules = Object.fromEntries(saved.map((each) => [each.name, JSON.stringify(each)]));
  return { ...NOTHING, name: settings.name || null, setup, lesson, rules, puzzles: allMarks() };
}

/** What differs from the server's last answer. @returns {object} */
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
  const [before, here] = [household(), local()];
  const isOther = Boolean(before.current) && before.current !== now.current;
  if (before.people.some(({ id }) => !now.people.some((person) => person.id === id)))
    dropSeats(now.people.length);
  /** Nothing is written that is there already, since another tab may be changing it. @param {keyof Profile} key */
  const isStale = (key) => {
    const [ours, theirs, asked] = [here[key], profile[key], sent?.[key]].map((each) =>
      JSON.stringify(each === "null" ? null : each),
    );
    return ours !== theirs && (isOther || ours === asked);
  };
  remember("profile", profile);
  if (isOther) for (const key of ["puzzles", "record", "progress"]) remember(key, null);
  addMarks(profile.puzzles);
  for (const key of TEXTS) if (isStale(key)) remember(key, parsed(profile[key]));
  const rules = Object.entries(profile.rules).map(([name, text]) => ({ ...parsed(text), name }));
  if (isStale("rules")) remember("saved_rules", rules);
  if ((isOther || profile.name) && isStale("name")) changeSettings({ name: profile.name ?? "" });
  remember("household", now); // Last, so that another tab never takes the old copy for the new person's.
  if (isOther) markStale();
}

/** Someone has gone. Those who stay get their tokens again, unless they came by a link. @param {number} staying */
function dropSeats(staying) {
  const kept = staying ? linked() : [];
  for (const key of storedKeys(/^(seats|claim|draft|outbox)\./))
    if (!kept.some((code) => key.endsWith(code))) remember(key, null);
  remember("linked", kept);
  if (!staying) remember("push", false); // The server has ended them.
}

/** Several browsers may have this key, and none could be removed alone. @param {Household} now */
async function takeOwnKey({ people, current }) {
  const key = newKey();
  for (const { id } of [...people].sort((a, b) => +(a.id === current) - +(b.id === current))) {
    const { secret } = await api("POST people/links", { person: id });
    await api("POST people/links/follow", { body: { secret, merge: false }, key });
  }
  remember("player", key);
}

/** @param {() => unknown} [change] */
async function exchange(change) {
  const [sent, body, { current }] = [local(), changes(), household()];
  // No refusal may keep anyone from changing who is playing.
  const isTaken =
    !Object.keys(body).length ||
    (await api("POST history/profile", { body }).catch(allow("person_gone", "bad_request", "too_large")));
  await change?.();
  let now = await api("GET people");
  /** @param {Promise<unknown>} mend */
  const after = async (mend) => {
    await mend;
    now = await api("GET people");
  };
  if (now.people.length && !now.current)
    await after(api("POST people/current", { body: {}, person: now.people[0].id }));
  if (!OFFLINE && now.devices.some((each) => each.here && each.shared_key)) await after(takeOwnKey(now));
  // Once, before this device has anyone: earlier releases kept the name in its storage alone.
  if (sent.name && !current && !now.profile.name)
    await after(api("POST history/profile", { body: { name: sent.name } }).catch(() => {}));
  if (current === household().current) take(now, isTaken ? sent : null); // Or else another tab has newer news.
}

/** @type {Promise<unknown>} */
let exchanging = Promise.resolve();

/** Send this device's changes and take the server's. @param {() => unknown} [change] a request that changes who is who */
export function sync(change) {
  const done = exchanging.then(() => exchange(change));
  exchanging = done.catch(() => {});
  return done;
}

/** The same in the background. After a failure, the next call makes up for it. */
export const refresh = () => sync().catch(() => {});

export function keepInStep() {
  let timer = 0;
  for (const key of [...TEXTS, "saved_rules", "puzzles"])
    stored.addEventListener(key, () => {
      clearTimeout(timer);
      timer = setTimeout(() => Object.keys(changes()).length && refresh(), 300);
    });
  addEventListener("visibilitychange", () => document.hidden || refresh());
  addEventListener("person_gone", () => household().current && refresh());
  addEventListener("storage", ({ key, oldValue }) => {
    const before = key === "skipbo.household" && parsed(oldValue)?.current;
    if (!before || before === household().current) return;
    changeSettings({ name: recall("profile", NOTHING).name ?? "" });
    // A dialog must not act for someone whom another tab has switched to. A table's seats stay as they are.
    if (!/\/t\/[^/]+$/.test(location.pathname)) closeDialogs();
    markStale();
  });
}
