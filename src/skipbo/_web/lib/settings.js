import { recall, remember } from "./storage.js";

/** Milliseconds for a card's glide, the rest after another player's move, and taking back a discard. */
export const SPEEDS = {
  slow: { glide: 560, rest: 650, grace: 3000 },
  normal: { glide: 360, rest: 300, grace: 1500 },
  fast: { glide: 190, rest: 80, grace: 900 },
  instant: { glide: 0, rest: 0, grace: 0 },
};

const DEFAULTS = {
  name: "",
  language: "auto",
  theme: "auto",
  speed: "normal",
  sound: true,
  large: false,
  tutor: false,
};

export const settings = { ...DEFAULTS, ...recall("settings", {}) };

export const pace = () => SPEEDS[/** @type {keyof typeof SPEEDS} */ (settings.speed)] ?? SPEEDS.normal;

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function apply() {
  const automatic = prefersDark.matches ? "dark" : "light";
  document.documentElement.dataset.theme = settings.theme === "auto" ? automatic : settings.theme;
  document.documentElement.classList.toggle("large", settings.large);
}

/** Store a change, and tell the page with a "settings" event on the window. @param {Partial<typeof DEFAULTS>} change */
export function changeSettings(change) {
  remember("settings", Object.assign(settings, change));
  apply();
  dispatchEvent(new Event("settings"));
}

prefersDark.addEventListener("change", apply);
apply();
