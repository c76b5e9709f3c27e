import { openDialog } from "../lib/dialog.js";
import { choice, toggle } from "../lib/form.js";
import { changeSettings, SPEEDS, settings } from "../lib/settings.js";
import { LANGUAGES, needText, t } from "../lib/text.js";
import { notificationSwitch } from "../shared/notifications.js";

needText("settings");

/** @param {"theme" | "speed"} name @param {string[]} values */
const pick = (name, values) =>
  choice(
    name,
    t(`settings.${name}`),
    settings[name],
    values.map((value) => [value, t(`settings.${name}_${value}`)]),
    (value) => changeSettings({ [name]: value }),
  );

function languageField() {
  /** Each language under its own name. @type {[string, string][]} */
  const languages = LANGUAGES.map((tag) => [
    tag,
    new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag,
  ]);
  return choice(
    "language",
    t("settings.language"),
    settings.language,
    [["auto", t("settings.language_auto")], ...languages],
    (language) => {
      changeSettings({ language });
      location.reload();
    },
  );
}

export function showSettings() {
  openDialog(
    t("app.settings"),
    "",
    pick("theme", ["auto", "light", "dark"]),
    pick("speed", Object.keys(SPEEDS)),
    languageField(),
    toggle("large", t("settings.large"), settings.large, (large) => changeSettings({ large })),
    toggle("sound", t("settings.sound"), settings.sound, (sound) => changeSettings({ sound })),
    notificationSwitch(),
  );
}
