// All text comes from messages/<language>/<bundle>.json, by area. A message has {named} placeholders, and is
// either a string or an object of plural forms ("one", "other", …) chosen by {count}.
import { ApiError, OFFLINE } from "../api/calls.js";
import { settings } from "../state/storage.js";

/** The folders in messages/. */
export const LANGUAGES = ["en", "de", "es", "fr", "nl"];

/** @param {string} wish */
const languageFor = (wish) =>
  [wish, ...navigator.languages.map((tag) => tag.split("-")[0])].find((tag) => LANGUAGES.includes(tag)) ??
  "en";

export let language = languageFor(settings.language);

/** The address of one of the client's own files. @param {string} path */
export const asset = (path) => new URL(`../${path}`, import.meta.url).href;

/** @type {Map<string, string | Record<string, string>>} */
const messages = new Map();
/** Those that are there or on their way. @type {Map<string, Promise<unknown>>} */
const bundles = new Map();

/** All of them or none. @param {string[]} names @param {string} tag */
async function fetchText(names, tag) {
  const download = async (/** @type {string} */ name) => {
    const limit = new AbortController();
    setTimeout(() => limit.abort(), 20000);
    const areas = await fetch(asset(`messages/${tag}/${name}.json`), { signal: limit.signal })
      .then((response) => response.ok && response.json())
      .catch(() => null);
    if (!areas) throw new ApiError({ code: "offline" });
    return Object.entries(areas);
  };
  for (const [area, texts] of (await Promise.all(names.map(download))).flat())
    for (const key in texts) messages.set(`${area}.${key}`, texts[key]);
  language = tag;
}

/** The static site has two, and loads "screens" itself. @param {string} bundle */
export function loadText(bundle) {
  const name = OFFLINE && bundle !== "screens" ? "game" : bundle;
  const loading = bundles.get(name) ?? fetchText([name], language);
  bundles.set(name, loading);
  loading.catch(() => bundles.delete(name));
  return loading;
}

/** @param {string} wish a language, or "auto" */
export const switchLanguage = (wish) =>
  Promise.allSettled(bundles.values()).then(() => fetchText([...bundles.keys()], languageFor(wish)));

/** @param {string} key "area.name" @param {Record<string, string | number>} values */
export function t(key, values = {}) {
  const message = messages.get(`offline.${key}`) ?? messages.get(key); // The static site rewords a few.
  if (message === undefined) {
    reportError(new Error(`No message for ${key}`));
    return key;
  }
  const form =
    typeof message === "string"
      ? message
      : (message[new Intl.PluralRules(language).select(+values.count)] ?? message.other);
  return form.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {unknown} error */
export function errorText(error) {
  if (!(error instanceof ApiError)) {
    reportError(error);
    return t("app.failed");
  }
  const key = [...messages.keys()].find((key) => key.endsWith(`.error_${error.code}`));
  return key ? t(key, error.params) : error.message || t("app.error_server_error");
}

/** "Ann, Ben and Cy" @param {string[]} items */
export const listOf = (items) => new Intl.ListFormat(language).format(items);

/** Those that are there, in a line. @param {unknown[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** What each language calls a solo player who has given no name. Their table stores that word as the name. */
const YOU = ["You", "Du", "Tú", "Toi", "Jij"];

/** The server calls someone who has deleted their history "?". @param {string} name */
export const shownName = (name) => (name === "?" ? t("app.former_player") : name);

/** A solo player's stored name, in today's language. @param {string} name */
export const soloName = (name, isOwn = true) =>
  YOU.includes(name) && name !== settings.name ? t(isOwn ? "app.you" : "app.player") : shownName(name);

/** A sentence about these people. "You" is no name, so it has a sentence of its own. @param {string} key @param {string[]} names */
export const naming = (key, names) =>
  t(names.includes(t("app.you")) ? `${key}_you` : key, { names: listOf(names), count: names.length });

/** "62%" @param {number} share */
export const percent = (share, decimals = 0) =>
  share.toLocaleString(language, { style: "percent", maximumFractionDigits: decimals });

/** @param {number} seconds since 1970 */
export const dateAndTime = (seconds) =>
  new Date(seconds * 1000).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

const UNITS = Object.entries({ day: 86400, hour: 3600, minute: 60, second: 1 });

/** In the largest unit that `fits`, rounded down: nobody may count on time that they do not have. @param {number} seconds @param {"long" | "short"} unitDisplay */
export function duration(
  seconds,
  unitDisplay = "long",
  fits = (/** @type {number} */ size) => seconds >= (size > 3600 ? 2 : 1) * size,
) {
  const [unit, size] = UNITS.find(([, size]) => fits(size)) ?? UNITS[3];
  return Math.floor(seconds / size).toLocaleString(language, { style: "unit", unit, unitDisplay });
}
