// The static site's application. No word of it reaches the page until what it has written is stored.
import { Disk, databaseFor } from "./disk.js";
import { download } from "./downloads.js";
import { startPython } from "./python.js";
import { loadSearch } from "./search.js";
import { Stop } from "./stop.js";

/** @param {any} error */
function stop(error) {
  console.error(error, error?.cause);
  const cause = error?.cause ?? error;
  const isTooOld = cause instanceof WebAssembly.CompileError || cause instanceof SyntaxError;
  const reason =
    error instanceof Stop ? error.reason : /written by a newer skipbo/.test(error) ? "newer" : "failed";
  postMessage({ stopped: isTooOld ? "unsupported" : reason });
}

/** @param {{root: string, build: string, downloads: import("./downloads.js").Stages}} site */
async function run({ root, build, downloads }) {
  postMessage({ loading: 0 });
  const disk = new Disk(databaseFor(root), stop);
  const [{ python, start }] = await Promise.all([
    startPython(download(root, downloads, (loading) => postMessage({ loading }))),
    disk.read(),
  ]);
  const { FS } = python;
  FS.mkdir("/games");
  disk.mount(FS, "/games/skipbo.db", FS.readFile("/site/empty.db"));
  const judge = FS.readdir("/site/search").at(-1);
  const ask = await loadSearch(FS.readFile(`/site/search/${judge}`));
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
  const app = start("/games", build, post, () => sending, search, judge);
  return (/** @type {unknown[]} */ message) => {
    const parts = message.map((part) => python.toPy(part));
    app.receive(...parts);
    for (const part of parts) part.destroy?.();
  };
}

self.onmessage = ({ data: site }) => {
  const started = run(site);
  started.catch(stop);
  self.onmessage = ({ data }) => started.then((receive) => receive(data)).catch(stop);
};
