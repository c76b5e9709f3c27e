// Fails if the client uses a feature that, by MDN's data, one of the oldest supported browsers lacks.
// Features are known by their names, so options and event names are not checked.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const CLIENT = "src/skipbo/_web";
const FLOOR = { safari: "15.4", safari_ios: "15.4", chrome: "108", firefox: "121" };
/** What the page does without, where a browser lacks it. */
const OPTIONAL = [
  "DecompressionStream", // for the static site, which says so where it is missing
  "cursor",
  "forced-color-adjust",
  "forced-colors",
  "text-wrap",
  "user-select all",
  "wakeLock",
  // The switch for notifications says so.
  ...["Notification", "Notification requestPermission", "requestPermission"],
  ...["pushManager", "getNotifications", "showNotification"],
];
/** Each must be refused, so that a change in the data's shape cannot make the check pass everything. */
const TOO_NEW = {
  js: [
    "a.toSpliced(1)",
    "a.with(1, 2)",
    "AbortSignal.timeout(1)",
    "Object.groupBy(a)",
    "a.showPopover()",
    "new OffscreenCanvas()",
    "requestIdleCallback(a)",
    "/(?<=a)b/",
    "class A { static {} }",
    "const a = await b();",
    "a.inert = true",
    "navigator.userActivation",
  ],
  css: [
    "a { color: color-mix(in srgb, red, blue) }",
    "a { overflow: clip; }",
    "a { container-type: size }",
    "a { width: 1cqw }",
    "@container (width: 0) {}",
    "a:popover-open {}",
    "a { & b {} }",
    "@media (width < 1px) {}",
    "a { user-select: none }",
  ],
};

const atMost = (version, limit) =>
  version.replace("≤", "").localeCompare(limit, "en", { numeric: true }) <= 0;

/** The browsers of the floor that lack a feature. One that the data does not know is lacking in none. */
function lacking(feature, prefixed = false) {
  const works = (floor) => (way) =>
    way.version_added &&
    atMost(way.version_added, floor) &&
    !(way.version_removed && atMost(way.version_removed, floor)) &&
    !(way.flags || way.alternative_name) &&
    (!way.prefix || (prefixed && way.prefix === "-webkit-"));
  const support = feature?.__compat?.support;
  return Object.keys(FLOOR).filter(
    (name) => support && ![support[name] ?? []].flat().some(works(FLOOR[name])),
  );
}

const owners = { ...api, ...javascript.builtins };
const usable = Object.values(owners).filter((owner) => !lacking(owner).length);
const own = (owner, name) => (owner && Object.hasOwn(owner, name) ? owner[name] : undefined);

/** The data has no types, so a name is missing only if it is missing wherever it occurs. */
function member(name, among) {
  const features = among.flatMap((owner) => own(owner, name) ?? []);
  return features.find((feature) => !lacking(feature).length) ?? features[0];
}

/** A CSS function, which the data files under the type that it gives. */
function cssFunction(name, types = css.types) {
  const inner = Object.entries(types).filter(([key]) => key !== "__compat");
  return own(types, name) ?? inner.map(([, type]) => cssFunction(name, type)).find(Boolean);
}

/** For each language, patterns and the feature that a match stands for. */
const USES = {
  js: [
    [
      /\b([A-Z]\w+)\.(\w+)/g,
      (owner, name) => own(owners[owner], `${name}_static`) ?? own(owners[owner], name),
    ],
    [/\.(\w+)(?:\?\.)?\(/g, (name) => member(name, usable)],
    [/\.(\w+)\b(?!\()/g, (name) => member(name, [api.Document, api.Element, api.HTMLElement])],
    [/\bnavigator\.(\w+)/g, (name) => own(api.Navigator, name)],
    [/(?<![.#\w])(\w+)(?=\(|\.\w)/g, (name) => own(owners, name) ?? own(api.Window, name)],
    [/\(\?<[=!]/g, () => javascript.regular_expressions.lookbehind_assertion],
    [/\bstatic \{/g, () => javascript.classes.static.initialization_blocks],
    // Old Safari has it, but hands out a module that is still waiting.
    [/^(?:(?!async|\s).(?:(?!async).)*)?\bawait\b/gm, () => ({ __compat: { support: {} } })],
  ],
  css: [
    [/(?<=[{;]\s*)([a-z][\w-]*)(?=: )/g, (name) => css.properties[name]],
    [
      /(?<=[{;]\s*([a-z][\w-]*): [^;{}]*)(?<![\w-])([a-z][\w-]*)/g,
      (name, value) => own(css.properties[name], value),
    ],
    [/(?<![:\w-])([a-z][\w-]*)\(/g, (name) => cssFunction(name)],
    [
      /\d([a-z]+)\b/g,
      (unit) => own(css.types.length, /^cq/.test(unit) ? "container_query_length_units" : unit),
    ],
    [/@([\w-]+)/g, (name) => css["at-rules"][name]],
    [/(?<=@media[^{]*)\(([\w-]+)/g, (name) => css["at-rules"].media[name]],
    [/@media[^{]*[<>]/g, () => css["at-rules"].media.range_syntax],
    [/::?([a-z][\w-]*)/g, (name) => css.selectors[name]],
    [/&/g, () => css.selectors.nesting],
  ],
};

function* faults(source, language) {
  const code = source.replace(/\/\*.*?\*\/|(?<!\S)\/\/[^\n]*|url\(".*?"\)/gs, (text) =>
    text.replace(/./g, " "),
  );
  for (const [pattern, featureOf] of USES[language]) {
    for (const { 0: text, index, ...groups } of code.matchAll(pattern)) {
      const names = [groups[1], groups[2]].filter(Boolean);
      const hasTwin = code.slice(code.lastIndexOf("{", index), index).includes(`-webkit-${names[0]}:`);
      const browsers = lacking(featureOf(...names), hasTwin).map((name) => `${name} ${FLOOR[name]}`);
      if (!browsers.length || OPTIONAL.includes(names[0]) || OPTIONAL.includes(names.join(" "))) continue;
      yield `${code.slice(0, index).split("\n").length}: ${names.join(" ") || text} is not in ${browsers.join(", ")}`;
    }
  }
}

const found = [];
for (const [language, examples] of Object.entries(TOO_NEW)) {
  for (const example of examples)
    if (faults(example, language).next().done) found.push(`Not noticed: ${example}`);
  for (const file of readdirSync(CLIENT, { recursive: true }).filter((name) =>
    name.endsWith(`.${language}`),
  )) {
    const path = `${CLIENT}/${file}`;
    for (const fault of faults(readFileSync(path, "utf8"), language)) found.push(`${path}:${fault}`);
  }
}
if (found.length) {
  console.error(found.join("\n"));
  process.exitCode = 1;
}
