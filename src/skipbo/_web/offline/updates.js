// Keeps the site on the device, and goes over to a new version between games.
import { BUILD, ROOT } from "../api/calls.js";
import { showKept } from "./status.js";

// Plain HTTP has none, and the game then needs the network to start.
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
const SCRIPT = `${ROOT}service-worker.js`;

/** Call it once the page has its own downloads, which the service worker then finds in the browser's cache. */
export async function keepOnDevice() {
  const kept = await workers?.register(SCRIPT).catch(console.error);
  if (!kept || kept.active) return showKept(Boolean(kept));
  const first = kept.installing ?? kept.waiting;
  first?.addEventListener("statechange", () => {
    if (first.state === "activated" || first.state === "redundant") showKept(Boolean(kept.active), true);
  });
}

/** At the start screen: if a whole new version has arrived, load it. Otherwise look for one. */
export async function update() {
  if (workers?.controller?.scriptURL !== SCRIPT) return;
  const [here, newest] = [location.href, await (await fetch(`${ROOT}build`)).text()];
  if (newest !== BUILD && location.href === here) location.reload();
  else (await workers.getRegistration(ROOT))?.update().catch(() => {}); // There may be no network.
}
