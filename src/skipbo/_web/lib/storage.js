// What this device remembers. Where the browser refuses storage, it lasts until the page closes.

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @template T @param {string} key @param {T} fallback @returns {T} */
export function recall(key, fallback) {
  if (unsaved.has(key)) return /** @type {T} */ (unsaved.get(key) ?? fallback);
  try {
    return JSON.parse(localStorage.getItem(`skipbo.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`skipbo.${key}`, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
  dispatchEvent(new Event(`stored:${key}`));
}

/** @param {RegExp} pattern */
export function storedKeys(pattern) {
  let keys = [...unsaved.keys()];
  try {
    keys = keys.concat(Object.keys(localStorage).flatMap((key) => /^skipbo\.(.*)/.exec(key)?.[1] ?? []));
  } catch {}
  return keys.filter((key) => pattern.test(key));
}

/** Unlike randomUUID, getRandomValues exists on plain HTTP. */
export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );

/** The secret by which the server knows this device. */
export function playerKey() {
  // The static site has nobody to keep it from, and its games must outlive a crash that loses this storage.
  if ("offline" in document.documentElement.dataset) return "this device";
  const key = recall("player", newKey());
  remember("player", key);
  return key;
}

/** The tokens of the seats that this device holds at a table, by seat id. @param {string} code @returns {Record<string, string>} */
export const heldSeats = (code) => recall(`seats.${code}`, {});

/** @param {{code: string, id: string, token: string}} seat as the server hands it out */
export const keepSeat = ({ code, id, token }) =>
  remember(`seats.${code}`, { ...heldSeats(code), [id]: token });

/** Take a table out of those whose seats came by link. @param {string} code */
export const unlink = (code) =>
  remember(
    "linked",
    recall("linked", []).filter((other) => other !== code),
  );
