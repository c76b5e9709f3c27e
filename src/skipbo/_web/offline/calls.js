// The transport to the application in the worker. _worker/__init__.py is the other end.

/** @param {Worker} worker @returns {Transport} */
export function callsTo(worker) {
  /** @type {Map<number, (message: any) => void>} */
  const listeners = new Map();
  let count = 0;
  worker.addEventListener("message", ({ data }) => listeners.get(data.number)?.(data.message));

  return {
    async call({ method, path, body: sent, client }) {
      const [number, body] = [++count, new Uint8Array(await new Response(sent).arrayBuffer())];
      worker.postMessage([number, { method, path, body, client }]);
      const { ok, text } = await new Promise((resolve) => listeners.set(number, resolve));
      listeners.delete(number);
      return { ok, answer: JSON.parse(text) };
    },

    follow(code, hello, onState, onClose) {
      const number = ++count;
      listeners.set(number, (message) => (message.text ? onState(message.text) : onClose(message)));
      worker.postMessage([number, { code, hello: hello() }]);
      return {
        isOpen: () => listeners.has(number),
        ping: (ping) => worker.postMessage([number, { ping }]),
        close: () => listeners.delete(number) && worker.postMessage([number, { close: true }]),
      };
    },
  };
}
