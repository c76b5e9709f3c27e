import { logo } from "../../board/cards.js";
import { attempt, OFFLINE, recover, serverInfo } from "../../lib/api.js";
import { button, fill, h, pause } from "../../lib/dom.js";
import { load, needStyles } from "../../lib/load.js";
import { navigate } from "../../lib/router.js";
import { recall } from "../../lib/storage.js";
import { t } from "../../lib/text.js";
import { goalOf } from "../../shared/goal.js";
import { describeGame } from "../../shared/rules-form.js";
import { startSolo } from "../../shared/solo.js";
import { lastSetup, setupForm } from "./setup.js";

needStyles("screens/home/home.css");

/** @param {import("./setup.js").Setup} setup */
const playSolo = ({ preset, rules, bots, starter, ...rest }) =>
  startSolo({
    rules: { preset, ...rules },
    bots: Object.fromEntries(bots.map((level, index) => [index + 1, level])),
    starter,
    ...goalOf(rest),
  });

/** @type {import("../../lib/router.js").Screen["show"]} */
export async function show(root, _match, signal) {
  const unfinished = h("section", { class: "unfinished", hidden: true });
  const who = h("div", { hidden: true });
  const returning = OFFLINE || recall("player", "") || recall("linked", []).length;
  const listing =
    returning &&
    load(import("./resume.js")).then(({ showUnfinished }) => showUnfinished(unfinished, who), recover);
  // A list that comes late moves the buttons, so it gets a moment; but Play never depends on it.
  const [info] = await Promise.all([serverInfo(), Promise.race([listing, pause(1500)])]);
  if (signal.aborted) return;
  const summary = h("p", { class: "muted" });
  const summarize = () => fill(summary, describeGame(lastSetup(info), info));
  summarize();
  /** @param {string} key @param {string} icon @param {() => unknown} action */
  const way = (key, icon, action) => button(t(key), attempt(action), { icon });
  const gather = () => load(import("./gather.js"));

  fill(
    root,
    h(
      "main",
      { class: "home" },
      h(
        "div",
        { class: "welcome" },
        logo(),
        h("h1", {}, "skipbo"),
        who,
        button(
          t("home.play"),
          attempt(() => playSolo(lastSetup(info))),
          { kind: "primary play", icon: "play" },
        ),
        summary,
        unfinished,
        h(
          "div",
          { class: "ways" },
          way("home.with_people", "people", async () => (await gather()).hostTable(lastSetup(info))),
          !OFFLINE && way("home.join", "link", async () => (await gather()).askCode()),
          way("app.rules", "help", async () =>
            (await load(import("../../dialogs/rules.js"))).showRules(lastSetup(info)),
          ),
          way("app.settings", "settings", async () =>
            (await load(import("../../dialogs/settings.js"))).showSettings(),
          ),
        ),
        h(
          "div",
          { class: "ways tiles" },
          way("home.tutorial", "bulb", () => navigate("p/tutorial")),
          way("home.puzzle", "puzzle", () => navigate("p/puzzle")),
          way("home.history", "chart", () => navigate("p/history")),
        ),
      ),
      setupForm(info, summarize),
      h("p", { class: "muted small-print" }, t("home.small_print")),
    ),
  );
}
