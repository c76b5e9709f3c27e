// Downloads what scripts/site made.
import { Stop } from "./stop.js";

/** Paths with their sizes, in stages: a stage has the network to itself. @typedef {Record<string, number>[]} Stages */
/** @typedef {[path: string, bytes: Uint8Array][]} Files */

const PATIENCE = 15; // seconds without a byte
const { fetch } = globalThis; // python.js replaces it

/** A bundle is gzip: a line of JSON with the sizes of its files, and then their bytes. @param {ReadableStream} bundle @returns {Promise<Files>} */
async function unpack(bundle) {
  const unpacked = new Response(bundle.pipeThrough(new DecompressionStream("gzip")));
  const bytes = new Uint8Array(await unpacked.arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  return Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))).map(([name, size]) => {
    at += size;
    return [name, bytes.subarray(at - size, at)];
  });
}

/** Python works on one stage while the next arrives. @param {string} root @param {Stages} stages @param {(share: number) => void} progress */
export function download(root, stages, progress) {
  const total = stages.flatMap(Object.values).reduce((sum, size) => sum + size);
  let [received, percent, silence] = [0, 0, 0];
  /** @param {Response} response */
  function counted({ ok, body }) {
    if (!ok || !body) throw new Error("The file is missing");
    const counter = new TransformStream({
      transform(chunk, out) {
        [received, silence] = [received + chunk.length, 0];
        const before = percent;
        percent = Math.floor((100 * received) / total);
        if (percent > before) progress(percent / 100);
        out.enqueue(chunk);
      },
    });
    return body.pipeThrough(counter);
  }

  const files = async (/** @type {string[]} */ urls) =>
    (await Promise.all(urls.map((url) => fetch(url).then(counted).then(unpack)))).flat();
  const [[wasm, ...standard], imported, others] = stages.map((stage) =>
    Object.keys(stage).map((path) => root + path),
  );
  const indexURL = new URL(".", wasm).href;
  const response = fetch(wasm);
  const bytes = response.then((whole) => new Response(counted(whole.clone())).arrayBuffer());
  // A browser keeps what it has compiled from a stream, which saves a second at each start.
  const module = response.then((whole) =>
    whole.headers.get("Content-Type") === "application/wasm"
      ? WebAssembly.compileStreaming(whole)
      : bytes.then(WebAssembly.compile),
  );
  const arrived = Promise.all([
    import(`${indexURL}pyodide.js`),
    import(`${indexURL}pyodide.asm.js`),
    fetch(`${indexURL}pyodide-lock.json`).then((lock) => lock.text()),
    files(standard),
    bytes,
  ]);
  const application = arrived.then(() => files(imported));
  const rest = application.then(() => files(others));

  /** It counts ticks, since a clock would also count the time that the worker is busy or frozen. @type {Promise<never>} */
  const stalled = new Promise((_, reject) => {
    const ticks = setInterval(() => ++silence > PATIENCE && reject(new Error("It has stalled")), 1000);
    rest.catch(() => {}).then(() => clearInterval(ticks));
  });
  /** @template T @param {Promise<T>} stage */
  const watched = (stage) =>
    Promise.race([stage, stalled]).catch((error) => Promise.reject(new Stop("download", error)));
  return {
    indexURL,
    interpreter: watched(Promise.all([arrived, module])),
    application: watched(application),
    rest: watched(rest),
  };
}
