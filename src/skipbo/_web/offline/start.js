// Runs before main.js on the static site, and sends the page's calls to a server in a worker.
import { BUILD, markStale, ROOT, transport } from "../api/calls.js";
import { refresh } from "../api/household.js";
import { asset } from "../ui/text.js";
import { callsTo } from "./calls.js";
import { copyGames, listedGames } from "./games.js";
import { adviseHomeScreen, showLoading, showReviewing, showStop } from "./status.js";
import { keepOnDevice, update } from "./updates.js";

const NEEDED = ["WebAssembly", "Worker", "BroadcastChannel", "DecompressionStream"];
const DOWNLOAD_SHARE = 0.9; // of the bar; the rest is for Python to start

let [ready, stopped, waiting, loaded] = [false, false, false, 0];
/** Requests from this screen that wait for Python. Leaving the screen drops them. @type {((_?: unknown) => void)[]} */
const held = [];

/** The exchanges about people go one after another, so none of them may be dropped. @type {typeof held} */
const heldForGood = [];

const restart = () => location.reload();

/** @param {import("./stop.js").Stop["reason"]} reason */
function stop(reason) {
  if (stopped) return;
  stopped = true;
  showStop(reason, restart);
  addEventListener("popstate", restart);
  if (reason === "download") addEventListener("online", restart);
}

const showProgress = () => showLoading(waiting, ready ? 1 : loaded * DOWNLOAD_SHARE);

async function whenReady() {
  ready = true;
  for (const send of [...heldForGood.splice(0), ...held.splice(0)]) send();
  showProgress();
  keepOnDevice();
  await refresh();
  await copyGames();
  markStale();
}

function start() {
  const worker = new Worker(asset("offline/worker.js"), { type: "module" });
  const downloads = JSON.parse(document.documentElement.dataset.offline ?? "");
  worker.postMessage({ root: ROOT, build: BUILD, downloads });
  worker.onerror = ({ message }) => stop(message ? "failed" : "download");
  let copying = 0;
  worker.onmessage = ({ data }) => {
    if (data.stopped) {
      worker.terminate();
      stop(data.stopped);
    } else if ("loading" in data) {
      loaded = data.loading;
      showProgress();
    } else if ("reviewing" in data) showReviewing(data.reviewing);
    else if (!ready) whenReady();
    else if (data.saved) {
      clearTimeout(copying);
      copying = setTimeout(copyGames, 500);
    }
  };

  const { call, follow } = callsTo(worker);
  const wait = () => {
    if (ready) return;
    waiting = true;
    showProgress();
  };
  transport.follow = (...table) => {
    wait();
    return follow(...table);
  };
  transport.call = async (request) => {
    const { path } = request;
    if (path === "info") return { ok: true, answer: await (await fetch(asset("offline/info.json"))).json() };
    if (path === "games" && !ready) return { ok: true, answer: listedGames() };
    if (path === "tables") navigator.storage?.persist?.();
    wait();
    if (!ready) await new Promise((send) => (/^people|profile$/.test(path) ? heldForGood : held).push(send));
    return call(request);
  };
  showProgress();
}

if (NEEDED.every((name) => name in window)) start();
else stop("unsupported");
addEventListener("route", (event) => {
  [waiting, held.length] = [false, 0];
  if (!stopped) showProgress();
  if (!(/** @type {CustomEvent} */ (event).detail)) update();
});
adviseHomeScreen();
