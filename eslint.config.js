// Only holds the client to the oldest browsers, which `browserslist` in package.json names. Biome does the rest.
import css from "@eslint/css";
import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";

/** What the page does without, where a browser lacks it. */
const OPTIONAL = {
  scripts: [
    "DecompressionStream",
    "Intl.Segmenter",
    "Notification",
    "PushManager",
    "navigator.keyboard",
    "navigator.vibrate",
    "navigator.wakeLock",
  ],
  properties: ["forced-color-adjust", "text-wrap"],
  media: ["forced-colors"],
};
/** Newer than Baseline 2021, but in all of the oldest browsers. */
const SUPPORTED = {
  properties: [
    "accent-color",
    "appearance",
    "color-scheme",
    "contain",
    "outline",
    "rotate",
    "scale",
    "translate",
  ],
  withWebkitTwin: ["backdrop-filter", "hyphens", "mask", "user-select"],
  values: { "align-self": ["start"], "overflow-wrap": ["anywhere"] },
  selectors: ["backdrop", "focus-visible", "has"],
  units: ["dvh", "lvh", "svh"],
};
const onAnyObject = ["error", { aggressive: true }];

export default [
  {
    files: ["**/*.js"],
    plugins: { compat, "es-x": esX },
    settings: { polyfills: OPTIONAL.scripts, lintAllEsApis: true },
    rules: {
      "compat/compat": "error",
      // Safari 15.4 has ES2022 but for these three, and `findLast` besides.
      ...esX.configs["flat/restrict-to-es2022"].rules,
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "es-x/no-top-level-await": "error", // It hands out a module that is still waiting.
      "es-x/no-array-prototype-findlast-findlastindex": "off",
      "es-x/no-array-prototype-toreversed": onAnyObject,
      "es-x/no-array-prototype-tosorted": onAnyObject,
      "es-x/no-array-prototype-tospliced": onAnyObject,
      "es-x/no-array-prototype-with": onAnyObject,
    },
  },
  {
    files: ["**/*.css"],
    plugins: { css },
    language: "css/css",
    rules: {
      "css/use-baseline": [
        "error",
        {
          available: 2021,
          allowProperties: [...OPTIONAL.properties, ...SUPPORTED.properties, ...SUPPORTED.withWebkitTwin],
          allowPropertyValues: SUPPORTED.values,
          allowMediaConditions: OPTIONAL.media,
          allowSelectors: SUPPORTED.selectors,
          allowUnits: SUPPORTED.units,
        },
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "FeatureRange", message: "Safari 15.4 needs min- or max-." },
      ],
    },
  },
];
