// All text comes from messages/<language>/<area>.json. A message has {named} placeholders, and is either
// a string or an object of plural forms ("one", "other", …) chosen by {count}.
import { need } from "./load.js";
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
const plurals = new Intl.PluralRules(language);

/** Call it at the top of the module that uses these messages. @param {string[]} areas */
export function needText(...areas) {
  for (const area of areas) {
    need(`messages/${language}/${area}.json`, async (url) => {
      const response = await fetch(url);
      if (!response.ok) throw new Error(`No messages for ${area}`);
      for (const [key, text] of Object.entries(await response.json())) messages.set(`${area}.${key}`, text);
    });
  }
}

/** The key of an error's message, which is in the area of the screen that can meet it. @param {string} code */
export const errorKey = (code) => [...messages.keys()].find((key) => key.endsWith(`.error_${code}`));

/** @param {string} key "area.name" @param {Record<string, string | number>} values */
export function t(key, values = {}) {
  const message = messages.get(`offline.${key}`) ?? messages.get(key); // The static site rewords a few.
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

/** What each language calls a solo player who has given no name. Their table stores that word as the name. */
const YOU = ["You", "Du", "Tú", "Toi", "Jij"];

/** The server calls someone who has deleted their history "?". @param {string} name */
export const shownName = (name) => (name === "?" ? t("app.former_player") : name);

/** A solo player's stored name, in today's language. @param {string} name */
export const soloName = (name) =>
  YOU.includes(name) && name !== settings.name ? t("app.you") : shownName(name);
