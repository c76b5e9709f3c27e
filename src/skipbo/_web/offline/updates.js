// Keeps the site on the device, and goes over to a new version between games.
import { BUILD, pause, ROOT } from "../api/calls.js";
import { showKept } from "./status.js";

// Plain HTTP has none, and the game then needs the network to start.
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
const SCRIPT = `${ROOT}service-worker.js`;
const isServed = () => workers?.controller?.scriptURL === SCRIPT;

// The service worker keeps this build for as long as the lock is held.
navigator.locks
  ?.request(`skipbo ${ROOT} ${BUILD}`, { mode: "shared" }, () => new Promise(() => {}))
  .catch(() => {});

/** @returns {Promise<boolean>} whether the device has a whole build by the end of it */
async function tryToKeep() {
  const kept = await workers?.register(SCRIPT).catch(console.error);
  const first = kept && !kept.active && (kept.installing ?? kept.waiting);
  while (first && first.state !== "activated" && first.state !== "redundant")
    await new Promise((changed) => first.addEventListener("statechange", changed, { once: true }));
  return Boolean(kept?.active);
}

/** Call it once the page has its own downloads, which the service worker then finds in the browser's cache. */
export async function keepOnDevice() {
  if (!workers || isServed()) return showKept(isServed(), false);
  const slow = setTimeout(() => showKept(false, true), 5000);
  for (let delay = 2000; !(await tryToKeep()); delay = Math.min(2 * delay, 300000)) {
    showKept(false, true);
    await Promise.race([
      pause(delay),
      new Promise((back) => addEventListener("online", back, { once: true })),
    ]);
  }
  clearTimeout(slow);
  showKept(true, true);
}

/** Whether loading the page again would bring the game, and not the browser's error page. */
export const canReload = async () =>
  isServed() ||
  fetch(ROOT, { cache: "no-store", signal: AbortSignal.timeout(10000) }).then(
    ({ ok }) => ok,
    () => false,
  );

/** At the start screen: if a whole new version has arrived, load it. Otherwise look for one. */
export async function update() {
  if (!isServed()) return;
  const [here, newest] = [location.href, await (await fetch(`${ROOT}build`)).text()];
  if (newest !== BUILD && location.href === here) location.reload();
  else (await workers?.getRegistration(ROOT))?.update().catch(() => {}); // There may be no network.
}
