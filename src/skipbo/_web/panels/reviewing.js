// Catching up on the reviews that a page's figures wait for.
import { api } from "../api/calls.js";

/**
 * A few rounds at a time, for as long as fewer are left. A busy coach is no failure: the rest waits for the next visit.
 * @param {AbortSignal} signal @param {() => number | Promise<number>} countLeft @param {() => Promise<void>} reload
 */
export async function keepReviewing(signal, countLeft, reload) {
  try {
    for (let before = Infinity; !signal.aborted; await reload()) {
      const left = await countLeft();
      if (!left || left >= before) return;
      before = left;
      await api("POST history/reviews", { patience: 120000 });
    }
  } catch {}
}
