// The one store. Whatever changes it, the whole page is drawn again from it, once for a run of changes.

/** @type {{page: Page<any> | null, dialogs: {close(): void, view(): Dialog}[], toast: string}} */
export let app = { page: null, dialogs: [], toast: "" };

let [draw, isDirty] = [() => {}, false];

/** @param {() => void} renderer */
export function drawWith(renderer) {
  draw = renderer;
}

/** Draw now, for code that goes on to measure or animate. */
export function flush() {
  if (!isDirty) return;
  isDirty = false;
  draw();
}

export function redraw() {
  if (!isDirty) queueMicrotask(flush);
  isDirty = true;
}

/** @param {Partial<typeof app>} change */
export function update(change) {
  app = { ...app, ...change };
  redraw();
}

export function closeDialogs() {
  for (const { close } of app.dialogs) close();
}

/** A screen's part of the store. Once its signal aborts, a late answer changes nothing on show. @template Slice */
export class Page {
  /** @type {(page: any) => VNode | Scene} */
  view = () => /** @type {never} */ (null);

  /** @param {AbortSignal} signal @param {Slice} state */
  constructor(signal, state) {
    this.signal = signal;
    this.state = state;
  }

  /** @param {Partial<Slice>} change */
  set(change) {
    this.state = { ...this.state, ...change };
    redraw();
  }

  /** @param {(page: any) => VNode | Scene} view */
  show(view) {
    this.view = view;
    if (!this.signal.aborted) update({ page: this });
  }
}
