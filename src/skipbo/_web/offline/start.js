// The static site's first script: the client, with its calls sent to the application in a worker.
import { BUILD, markStale, ROOT, transport } from "../api/calls.js";
import { refresh } from "../api/household.js";
import { SCREENS } from "../main.js";
import { asset, loadText } from "../ui/text.js";
import { callsTo } from "./calls.js";
import * as devices from "./devices.js";
import { copyGames, listedGames, mayHaveGames } from "./games.js";
import { adviseHomeScreen, showLoading, showStop } from "./status.js";
import { canReload, keepOnDevice, update } from "./updates.js";

export { api } from "../api/calls.js"; // for a console or a test, which has no server to ask

const NEEDED = ["WebAssembly", "Worker", "BroadcastChannel", "DecompressionStream"];
const DOWNLOAD_SHARE = 0.9; // of the bar; the rest is for Python to start
const PATIENCE = 20000;
const built = document.body.dataset;

let [started, ready, stopped, waiting, loaded] = [false, false, false, false, 0];
/** Requests from this screen that wait for Python. Leaving the screen drops them. @type {((_?: unknown) => void)[]} */
const held = [];

/** The exchanges about people go one after another, so none of them may be dropped. @type {typeof held} */
const heldForGood = [];

/** @type {Transport} */
let python;

/** @param {string} [address] */
async function restart(address) {
  if (!(await canReload())) showStop("download", restart);
  else if (address) location.assign(address);
  else location.reload();
}

/** @param {import("./stop.js").Stop["reason"]} reason */
function stop(reason) {
  if (stopped) return;
  stopped = true;
  showStop(reason, restart);
  addEventListener("popstate", () => restart());
  if (reason === "download") addEventListener("online", () => restart());
}

const showProgress = () => started && showLoading(waiting, ready ? 1 : loaded * DOWNLOAD_SHARE);

/** @type {Promise<unknown> | undefined} */
let screens;

/** Every screen but the first, with its text. If they do not come, the page stops and this never settles. */
function loadScreens() {
  screens ??= new Promise((resolve) => {
    // They share the network with Python, so they have not stalled for as long as that keeps coming.
    let before = loaded;
    const watch = setInterval(() => {
      if (loaded === before) stop("download");
      before = loaded;
    }, PATIENCE);
    Promise.all([import(asset("offline/screens.js")), loadText("screens")])
      .then(resolve, () => stop("download"))
      .then(() => clearInterval(watch));
  });
  return screens;
}

async function whenReady() {
  await loadScreens(); // From here on, the page needs no network.
  ready = true;
  for (const send of [...heldForGood.splice(0), ...held.splice(0)]) send();
  showProgress();
  keepOnDevice();
  await refresh();
  await copyGames();
  markStale();
}

/** Someone who was sent another device's table downloads nothing, until they go on to play. @param {string} path */
async function startFor(path) {
  if (started || path === "p/devices" || (path.startsWith("t/") && !(await mayHaveGames()))) return;
  if (!NEEDED.every((name) => name in window)) stop("unsupported");
  else if (!started) start();
}

function start() {
  started = true;
  const worker = new Worker(asset("offline/worker.js"), { type: "module" });
  worker.postMessage({ root: ROOT, build: BUILD, downloads: JSON.parse(built.offline ?? "") });
  worker.onerror = ({ message }) => stop(message ? "failed" : "download");
  // From its first word on, the worker watches the downloads itself.
  const stalled = setTimeout(() => stop("download"), PATIENCE);
  let copying = 0;
  worker.onmessage = ({ data }) => {
    clearTimeout(stalled);
    if (data.stopped || stopped) {
      worker.terminate();
      stop(data.stopped);
    } else if ("loading" in data) {
      loaded = Math.max(loaded, data.loading);
      if (loaded) loadScreens();
      showProgress();
    } else if (!ready) whenReady();
    else if (data.saved) {
      clearTimeout(copying);
      copying = setTimeout(copyGames, 500);
    }
  };
  python = callsTo(worker);
  showProgress();
}

// A table is followed only once a call about it has been answered.
transport.follow = (...table) => python.follow(...table);
transport.call = async (request) => {
  const { path } = request;
  if (path === "info") return { ok: true, answer: { ...JSON.parse(built.info ?? ""), build: BUILD } };
  if (path === "games" && !ready) return { ok: true, answer: listedGames() };
  // The start screen has a copy of this, and asks again once Python is ready.
  if (path === "history/progress" && !ready) return { ok: false, answer: {} };
  if (path.startsWith("tables/") && !started && !(await mayHaveGames()))
    return { ok: false, answer: { code: "no_such_table" } };
  if (path === "tables") navigator.storage?.persist?.();
  if (!ready) {
    waiting ||= !path.endsWith("profile"); // Nobody waits for a choice to be saved.
    showProgress();
    await new Promise((send) => (/^people|profile$/.test(path) ? heldForGood : held).push(send));
  }
  return python.call(request);
};

for (const [at, [pattern, open]] of SCREENS.entries())
  if (!pattern.test("")) SCREENS[at] = [pattern, () => loadScreens().then(open)];
SCREENS.push([/^p\/devices$/, async () => devices]);

// 404.html hands its address on as `at`. A slash too many is dropped, and what names no screen leads to the start.
const { search, hash } = location;
const asked =
  new URLSearchParams(search).get("at") ?? location.pathname.slice(new URL(ROOT).pathname.length) + search;
const [, named = "", query = ""] = /^([tp]\/[^/?]+)?[^?]*(.*)/.exec(asked) ?? [];
const first = SCREENS.some(([pattern]) => pattern.test(named)) ? named : "";
history.replaceState(history.state, "", ROOT + first + query + hash);

startFor(first);
addEventListener("route", (event) => {
  const path = /** @type {CustomEvent} */ (event).detail;
  [waiting, held.length] = [false, 0];
  if (stopped) return;
  startFor(path);
  showProgress();
  if (!path) update();
});
adviseHomeScreen();
