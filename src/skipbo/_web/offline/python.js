// Starts Python from the downloads, and imports the application.

// Nearly all that the imports make is kept, so collecting garbage meanwhile is wasted.
const IMPORT = `
import gc
gc.disable()
from skipbo._worker import start
gc.freeze()
gc.enable()
start`;

/** @param {any} FS Emscripten's @param {import("./downloads.js").Files} files */
function write(FS, files) {
  for (const [name, bytes] of files) {
    const path = `/site/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes, { canOwn: true });
  }
}

/** @param {any} python @param {import("./downloads.js").Files} files */
function add(python, files) {
  write(python.FS, files);
  python.runPython("import importlib; importlib.invalidate_caches()");
}

/** @param {ReturnType<typeof import("./downloads.js").download>} downloads */
export async function startPython({ indexURL, interpreter, application, rest }) {
  async function boot() {
    const [[{ loadPyodide }, { default: createPyodideModule }, lockFileContents, files], module] =
      await interpreter;
    // Pyodide would fetch the interpreter again, and a standard library that is in the bundles already.
    globalThis.fetch = async () => new Response();
    WebAssembly.instantiateStreaming = async (_, imports) => ({
      module,
      instance: await WebAssembly.instantiate(module, imports),
    });
    const python = await loadPyodide({
      createPyodideModule,
      indexURL,
      lockFileContents,
      env: { PYTHONPATH: "/site:/site/site-packages", PYTHONDONTWRITEBYTECODE: "1" },
      fsInit: (/** @type {any} */ FS) => write(FS, files),
    });
    add(python, await application);
    return { python, start: python.runPython(IMPORT) };
  }
  const [booted, files] = await Promise.all([boot(), rest, application]); // Any failure ends it at once.
  add(booted.python, files);
  return booted;
}
