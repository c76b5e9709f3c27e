// Hosts the bots' search. scripts/static_site/search.py compiles it, and _worker/search.py asks it.

const [BOX, MEMORY, PAGE] = [4 << 20, 20 << 20, 1 << 16]; // bytes

/** @param {BufferSource} bytes @returns {Promise<(box: Float64Array) => void>} what writes the answer over the question */
export async function loadSearch(bytes) {
  const memory = new WebAssembly.Memory({ initial: MEMORY / PAGE });
  const env = {
    __linear_memory: memory,
    __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, BOX),
    exp: Math.exp,
    log: Math.log,
  };
  const { instance } = await WebAssembly.instantiate(bytes, { env });
  return (box) => {
    const own = new Float64Array(memory.buffer, BOX, box.length);
    own.set(box);
    if (/** @type {() => number} */ (instance.exports.search)()) throw new Error("The search failed");
    box.set(own);
  };
}
