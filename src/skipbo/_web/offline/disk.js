// SQLite's file lives in Python's memory. Its changed blocks go to IndexedDB, each time in one transaction.
import { Stop } from "./stop.js";

const BLOCK = 16384;
export const STORE = "blocks";

/** Sites on one host share its storage. @param {string} root */
export const databaseFor = (root) => `skipbo ${new URL(root).pathname}`;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Disk {
  /** @type {Set<number>} */
  #changed = new Set();
  /** @type {Uint8Array[]} */
  #blocks = [];
  /** `saves` counts those of every tab, so a tab that has missed one cannot write over it. */
  #head = { saves: 0, size: 0 };
  /** @type {IDBDatabase | undefined} */
  #database;
  /** Emscripten's node for the file. @type {any} */
  #file;
  #name;
  #otherTabs;

  /** @param {string} name @param {(stop: Stop) => void} overtaken */
  constructor(name, overtaken) {
    this.#name = name;
    this.#otherTabs = new BroadcastChannel(name);
    this.#otherTabs.onmessage = ({ data }) => data > this.#head.saves && overtaken(new Stop("other_tab"));
  }

  /** It writes nothing, so that a history can still be exported from a full device. */
  async read() {
    const [head, blocks] = await this.#transact("readonly", (store) =>
      Promise.all([answerTo(store.get("head")), answerTo(store.getAll(IDBKeyRange.bound(0, Infinity)))]),
    );
    [this.#head, this.#blocks] = [head ?? this.#head, blocks];
  }

  /**
   * Put what was read at a path, and note each write to it.
   * @param {any} FS Emscripten's @param {string} path @param {Uint8Array} empty for a device that has nothing yet
   */
  mount(FS, path, empty) {
    const bytes = new Uint8Array(this.#blocks.length * BLOCK);
    for (const [number, block] of this.#blocks.splice(0).entries()) bytes.set(block, number * BLOCK);
    FS.writeFile(path, this.#head.size ? bytes.subarray(0, this.#head.size) : empty);
    this.#file = FS.lookupPath(path).node;
    const { write } = this.#file.stream_ops;
    /** @type {(stream: object, buffer: object, offset: number, length: number, position: number) => number} */
    const noting = (stream, buffer, offset, length, position) => {
      for (let number = Math.floor(position / BLOCK); number * BLOCK < position + length; number++)
        this.#changed.add(number);
      return write(stream, buffer, offset, length, position);
    };
    this.#file.stream_ops = { ...this.#file.stream_ops, write: noting };
  }

  /** Call it between SQLite's transactions, and one at a time. @returns whether there was anything to save */
  async save() {
    if (!this.#changed.size) return false;
    const before = this.#head.saves++;
    const changes = this.#copy([...this.#changed]);
    this.#changed.clear();
    await this.#transact("readwrite", async (store) => {
      const stored = await answerTo(store.get("head"));
      if (stored && stored.saves !== before) throw new Stop("other_tab");
      // The storage is new, or the browser has emptied it meanwhile.
      const entries = stored
        ? changes
        : this.#copy([...Array(Math.ceil(this.#file.usedBytes / BLOCK)).keys()]);
      await new Promise((oncomplete, reject) => {
        Object.assign(store.transaction, { oncomplete, onabort: () => reject(store.transaction.error) });
        for (const [value, key] of entries) store.put(value, key);
      });
    });
    this.#otherTabs.postMessage(this.#head.saves);
    return true;
  }

  /** These blocks as they are now, with the head. @param {number[]} numbers @returns {[unknown, IDBValidKey][]} */
  #copy(numbers) {
    const { contents, usedBytes: size } = this.#file;
    /** @type {[unknown, number][]} */
    const blocks = numbers.map((at) => [contents.slice(at * BLOCK, (at + 1) * BLOCK), at]);
    return [...blocks, [{ saves: this.#head.saves, size }, "head"]];
  }

  /**
   * An iPhone may drop the connection in the background, and say nothing until it is used. So a failure opens a new one.
   * @template T @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => Promise<T>} work @returns {Promise<T>}
   */
  async #transact(mode, work, tries = 3) {
    try {
      if (!this.#database) {
        const opening = indexedDB.open(this.#name);
        opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
        this.#database = await answerTo(opening);
      }
      const transaction = this.#database.transaction(STORE, mode, { durability: "strict" });
      return await work(transaction.objectStore(STORE));
    } catch (error) {
      if (error instanceof Stop) throw error;
      if (/** @type {Error} */ (error)?.name === "QuotaExceededError") throw new Stop("full", error);
      if (tries === 1) throw new Stop("refused", error);
      this.#database?.close();
      this.#database = undefined;
      await new Promise((resolve) => setTimeout(resolve, 200));
      return this.#transact(mode, work, tries - 1);
    }
  }
}
