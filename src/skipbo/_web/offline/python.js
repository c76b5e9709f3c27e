// Downloads what scripts/site made, and starts Python from it.
import { Stop } from "./stop.js";

/** Each path with its size. @typedef {Record<string, number>} Downloads */

/** A bundle is gzip: a line of JSON with the sizes of its files, and then their bytes. @param {ReadableStream} bundle */
async function unpack(bundle) {
  const unpacked = new Response(bundle.pipeThrough(new DecompressionStream("gzip")));
  const bytes = new Uint8Array(await unpacked.arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  return Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))).map(([name, size]) => {
    at += size;
    return /** @type {const} */ ([name, bytes.subarray(at - size, at)]);
  });
}

/** @param {unknown} error @returns {never} */
function failed(error) {
  const tooOld = error instanceof WebAssembly.CompileError || error instanceof SyntaxError;
  throw new Stop(tooOld ? "unsupported" : "download", error);
}

/** @param {string} root @param {Downloads} downloads @param {(share: number) => void} progress */
export async function startPython(root, downloads, progress) {
  const total = Object.values(downloads).reduce((sum, size) => sum + size);
  let received = 0;
  /** @param {Response} response */
  function counted({ ok, body }) {
    if (!ok || !body) throw new Error("The file is missing");
    const counter = new TransformStream({
      transform(chunk, out) {
        received += chunk.length;
        progress(received / total);
        out.enqueue(chunk);
      },
    });
    return body.pipeThrough(counter);
  }

  /** A browser keeps what it has compiled from a stream, which saves a second at each start. @param {Response} response */
  async function compile(response) {
    const bytes = new Response(counted(response.clone())).arrayBuffer();
    if (response.headers.get("Content-Type") !== "application/wasm") return WebAssembly.compile(await bytes);
    return (await Promise.all([bytes, WebAssembly.compileStreaming(response)]))[1];
  }

  const [wasm, ...bundles] = Object.keys(downloads).map((path) => root + path);
  const indexURL = new URL(".", wasm).href;
  const compiling = fetch(wasm).then(compile).catch(failed);
  const files = Promise.all(bundles.map((url) => fetch(url).then(counted).then(unpack))).catch(failed);

  async function boot() {
    const [{ loadPyodide }, { default: createPyodideModule }, lockFileContents, module] = await Promise.all([
      import(`${indexURL}pyodide.js`).catch(failed),
      import(`${indexURL}pyodide.asm.js`).catch(failed),
      fetch(`${indexURL}pyodide-lock.json`).then((lock) => lock.text(), failed),
      compiling,
    ]);
    // Pyodide would fetch the interpreter again, and a standard library that is in the bundles already.
    globalThis.fetch = async () => new Response();
    WebAssembly.instantiateStreaming = async (_, imports) => ({
      module,
      instance: await WebAssembly.instantiate(module, imports),
    });
    return loadPyodide({
      createPyodideModule,
      indexURL,
      lockFileContents,
      env: { PYTHONPATH: "/packages", PYTHONDONTWRITEBYTECODE: "1" },
      /** @param {any} FS Emscripten's */
      async fsInit(FS) {
        for (const [path, bytes] of (await files).flat()) {
          FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
          FS.writeFile(path, bytes, { canOwn: true });
        }
      },
    });
  }
  return (await Promise.all([boot(), files]))[0];
}
