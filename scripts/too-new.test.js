// An upgrade of the linters must not make them pass everything.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ESLint } from "eslint";

const TOO_NEW = {
  js: [
    "a.toSpliced(1)",
    "a.with(1, 2)",
    "Object.groupBy(a)",
    "new OffscreenCanvas()",
    "requestIdleCallback(a)",
    "/(?<=a)b/",
    "class A { static {} }",
    "const a = await b();",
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
  ],
};
const eslint = new ESLint();

/** The rules that object. A syntax error gives a null. */
async function objections(code, language) {
  const [{ messages }] = await eslint.lintText(code, { filePath: `src/skipbo/_web/any/new.${language}` });
  return messages.map((message) => message.ruleId);
}

for (const [language, examples] of Object.entries(TOO_NEW))
  for (const code of examples)
    test(code, async () => assert.ok((await objections(code, language)).some(Boolean)));

test("what the page does without is allowed", async () => {
  assert.deepEqual(await objections("navigator.vibrate(1); new Intl.Segmenter();", "js"), []);
});
