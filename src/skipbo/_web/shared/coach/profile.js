// The name, set-up and puzzle marks that linked devices share. Only what has changed here is sent, so a
// device that was away for long does not undo what the others did.
/** @import { Profile } from "../../lib/types.js" */

import { api } from "../../lib/api.js";
import { route } from "../../lib/router.js";
import { changeSettings, settings } from "../../lib/settings.js";
import { playerKey, recall, remember } from "../../lib/storage.js";
import { addMarks, allMarks } from "./ticks.js";

/** @returns {Profile} */
function local() {
  const setup = recall("setup", null);
  return { name: settings.name || null, setup: setup && JSON.stringify(setup), puzzles: allMarks() };
}

/** What the server had when it last answered, or null if this device shares nothing. */
const agreed = () => recall("profile", /** @type {Profile | null} */ (null));

/** @param {Profile} base @returns {Partial<Profile>} */
function changesSince(base) {
  const { name, setup, puzzles } = local();
  const days = Object.entries(puzzles).filter(([day, marks]) =>
    marks.some((mark) => !base.puzzles[day]?.includes(mark)),
  );
  return {
    ...(name && name !== base.name && { name }),
    ...(setup && setup !== base.setup && { setup }),
    ...(days.length > 0 && { puzzles: Object.fromEntries(days) }),
  };
}

async function exchange() {
  const [base, sent, key] = [agreed(), local(), playerKey()];
  if (!base) return;
  /** @type {Profile} */
  const shared = await api("history/profile", { headers: { "X-Player": key }, body: changesSince(base) });
  if (key !== playerKey()) return;
  const now = local();
  remember("profile", shared);
  addMarks(shared.puzzles);
  if (shared.name && now.name === sent.name) changeSettings({ name: shared.name });
  if (shared.setup && shared.setup !== now.setup && now.setup === sent.setup) {
    remember("setup", JSON.parse(shared.setup));
    if (document.querySelector(".home") && !document.querySelector("dialog")) await route();
  }
}

let exchanging = Promise.resolve();

/** Send this device's changes and take the others'. After a failure, the next call makes up for it. */
export function syncProfile() {
  exchanging = exchanging.then(exchange).catch(() => {});
  return exchanging;
}

/** Take the name and set-up that the key has, and give it this device's where it has none. */
export async function startSharing() {
  remember("profile", { ...local(), puzzles: {} });
  await syncProfile();
  await syncProfile();
}

export const isSharing = () => Boolean(agreed());

let timer = 0;
function sendChangesSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    const base = agreed();
    if (base && Object.keys(changesSince(base)).length) syncProfile();
  }, 300);
}

for (const key of ["settings", "setup", "puzzles"]) addEventListener(`stored:${key}`, sendChangesSoon);
document.addEventListener("visibilitychange", () => document.hidden || syncProfile());
syncProfile();
