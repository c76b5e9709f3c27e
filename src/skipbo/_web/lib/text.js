// All text comes from messages/<language>/<area>.json. A message has {named} placeholders, and is either
// a string or an object of plural forms ("one", "other", …) chosen by {count}.
import { asset } from "./dom.js";
import { settings } from "./settings.js";

/** The folders in messages/. */
export const LANGUAGES = ["en", "de", "es", "fr", "nl"];

export const language =
  [settings.language, ...navigator.languages.map((tag) => tag.split("-")[0])].find((tag) =>
    LANGUAGES.includes(tag),
  ) ?? "en";

document.documentElement.lang = language;

/** @type {Map<string, string | Record<string, string>>} */
const messages = new Map();
/** @type {Map<string, Promise<void>>} */
const areas = new Map();
const plurals = new Intl.PluralRules(language);

/** @param {string} area */
async function fetchArea(area) {
  try {
    const response = await fetch(asset(`messages/${language}/${area}.json`));
    if (!response.ok) throw new Error(`No messages for ${area}`);
    for (const [key, text] of Object.entries(await response.json())) messages.set(`${area}.${key}`, text);
  } catch (error) {
    areas.delete(area);
    throw error;
  }
}

/** Load an area's messages. Await it at the top of the module that needs them. @param {string} area */
export function loadText(area) {
  if (!areas.has(area)) areas.set(area, fetchArea(area));
  return areas.get(area);
}

/** @param {string} key */
export const hasText = (key) => messages.has(key);

/** @param {string} key "area.name" @param {Record<string, string | number>} values */
export function t(key, values = {}) {
  const message = messages.get(key);
  if (message === undefined) {
    reportError(new Error(`No message for ${key}`));
    return key;
  }
  const form =
    typeof message === "string" ? message : (message[plurals.select(+values.count)] ?? message.other);
  return form.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** "Ann, Ben and Cy" @param {string[]} items */
export const listOf = (items) => new Intl.ListFormat(language).format(items);
