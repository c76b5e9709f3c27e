// Chat lines wait in storage until the server has answered them, so that they outlive the screen and the page.
import { recall, remember } from "../state/storage.js";
import { api, persist } from "./calls.js";

/** @type {Set<string>} */
const sending = new Set();

/** @param {string} code @returns {Unsent[]} */
export const unsentAt = (code) => recall(`outbox.${code}`, []);

/** Send a table's lines in order. One that is refused goes back into the draft. @param {string} code @param {(error: unknown) => void} refused @param {(line: ChatLine) => void} [heard] */
export async function sendLines(code, refused, heard) {
  if (sending.has(code)) return;
  sending.add(code);
  while (unsentAt(code).length) {
    const [{ token, body, draftKey }] = unsentAt(code);
    const say = () => api("POST tables/{code}/chat", { code, token, body });
    const state = await persist(say, ["offline", "too_fast", "storage_unavailable"]).catch((error) => {
      if (unsentAt(code)[0]?.body.key !== body.key) return; // Another tab has dealt with it.
      remember(draftKey, [body.text, recall(draftKey, "")].filter(Boolean).join(" "));
      refused(error);
    });
    if (state?.said) heard?.(state.said);
    const rest = unsentAt(code).filter((line) => line.body.key !== body.key);
    remember(`outbox.${code}`, rest.length ? rest : null);
  }
  sending.delete(code);
}
