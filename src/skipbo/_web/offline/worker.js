// The static site's application. No word of it reaches the page until what it has written is stored.
import { Disk } from "./disk.js";
import { startPython } from "./python.js";
import { loadSearch } from "./search.js";
import { Stop } from "./stop.js";

// Nearly all that the imports make is kept, so collecting garbage meanwhile is wasted.
const IMPORT = `
import gc
gc.disable()
from skipbo._worker import start
gc.freeze()
gc.enable()
start`;

/** @param {any} error */
function stop(error) {
  console.error(error, error?.cause);
  const newer = /written by a newer skipbo/.test(error);
  postMessage({ stopped: error instanceof Stop ? error.reason : newer ? "newer" : "failed" });
}

/** @param {{root: string, build: string, downloads: import("./python.js").Downloads}} site */
async function start({ root, build, downloads }) {
  const disk = new Disk(`skipbo ${new URL(root).pathname}`, stop);
  const [python] = await Promise.all([
    startPython(root, downloads, (loading) => postMessage({ loading })),
    disk.read(),
  ]);
  const { FS } = python;
  FS.mkdir("/games");
  disk.mount(FS, "/games/skipbo.db", FS.readFile("/empty.db"));
  const judge = FS.readdir("/search").at(-1);
  const ask = await loadSearch(FS.readFile(`/search/${judge}`));
  /** @param {any} proxy */
  function search(proxy) {
    const box = proxy.getBuffer("f64");
    ask(box.data);
    box.release();
  }
  // After a failure this stays rejected, and so nothing more is sent.
  let sending = Promise.resolve();
  /** @param {number} number @param {any} proxy */
  function post(number, proxy) {
    const message = proxy.toJs({ dict_converter: Object.fromEntries });
    sending = sending.then(async () => postMessage({ number, message, saved: await disk.save() }));
    sending.catch(stop);
  }
  const app = python.runPython(IMPORT)("/games", build, post, search, judge);
  return (/** @type {unknown[]} */ message) => {
    const parts = message.map((part) => python.toPy(part));
    app.receive(...parts);
    for (const part of parts) part.destroy?.();
  };
}

self.onmessage = ({ data: site }) => {
  const started = start(site);
  started.catch(stop);
  self.onmessage = ({ data }) => started.then((receive) => receive(data)).catch(stop);
};
