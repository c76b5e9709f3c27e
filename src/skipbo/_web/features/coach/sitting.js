// A few of a person's mistakes, practised in one go. The device keeps it, so that a reload goes on with it.
import { recall, remember } from "../../state/storage.js";

const SIZE = 5;
const LONGEST = 2 * 3600 * 1000;

export class Sitting {
  #key;

  /** @param {string | null} person @param {string} kind empty for all @param {{id: string, kind: string}[]} due */
  constructor(person, kind, due) {
    this.#key = `practise.${person}`;
    /** `missed` has the start of the sitting in which each was last missed. @type {Record<string, number>} */
    const missed = {};
    const last = recall(this.#key, { kind, began: 0, size: 0, queue: [""], missed });
    for (const { id } of due) if (last.missed[id]) missed[id] = last.missed[id];
    const wanted = due.filter((each) => !kind || each.kind === kind).map(({ id }) => id);
    const left = last.queue.filter((id) => wanted.includes(id));
    const queue = wanted.sort((a, b) => +(b in missed) - +(a in missed)).slice(0, SIZE);
    this.now =
      left.length && last.kind === kind && Date.now() - last.began < LONGEST
        ? { ...last, queue: left, missed }
        : { kind, began: Date.now(), size: queue.length, queue, missed };
    remember(this.#key, this.now);
  }

  /** Whether it has been missed in this sitting. @param {string} id */
  wasMissed(id) {
    return this.now.missed[id] === this.now.began;
  }

  get misses() {
    return Object.keys(this.now.missed).filter((id) => this.wasMissed(id)).length;
  }

  /** One that is missed goes to the back. @param {string} id @param {boolean} right */
  answer(id, right) {
    const { now } = this;
    now.queue = now.queue.filter((each) => each !== id).concat(right ? [] : id);
    if (!right) now.missed[id] = now.began;
    remember(this.#key, now);
  }
}
