import { logo } from "../board/cards.js";
import { adoptBuild, api, attempt, serverInfo } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { load } from "../lib/load.js";
import { navigate } from "../lib/router.js";
import { settings } from "../lib/settings.js";
import { keepSeat, playerKey, recall } from "../lib/storage.js";
import { listOf, t } from "../lib/text.js";

import { presetOf } from "./rules-form.js";
import { lastSetup, setupForm } from "./setup.js";

/** Deal a game against the computer, and go to it. @param {object} table as the HTTP API takes it */
export async function startSolo(table) {
  const seat = await api("tables", {
    body: { ...table, name: settings.name || t("app.you"), player: playerKey() },
  });
  keepSeat(seat);
  const { build } = await api(`tables/${seat.code}/start`, { token: seat.token, body: {} });
  const shown = navigate(`t/${seat.code}`);
  adoptBuild(build);
  await shown;
}

/** @param {import("./setup.js").Setup} setup */
const playSolo = ({ bots, ...table }) =>
  startSolo({ ...table, bots: Object.fromEntries(bots.map((level, index) => [index + 1, level])) });

/** @type {import("../lib/router.js").Screen["show"]} */
export async function show(root, _match, signal) {
  const unfinished = h("section", { class: "unfinished", hidden: true });
  const returning = recall("player", "") || recall("linked", []).length;
  const listing =
    returning && load(import("./resume.js")).then(({ showUnfinished }) => showUnfinished(unfinished));
  const [info] = await Promise.all([serverInfo(), listing]);
  if (signal.aborted) return;
  const summary = h("p", { class: "muted" });
  const summarize = () => {
    const { rules, bots } = lastSetup(info);
    summary.textContent = t("home.summary", {
      preset: t(`app.preset_${presetOf(rules)}`),
      count: bots.length,
      levels: listOf([...new Set(bots)].map((level) => t(`app.level_${level}`))),
    });
  };
  summarize();
  /** @param {string} key @param {string} icon @param {() => unknown} action */
  const way = (key, icon, action) => button(t(key), attempt(action), { icon });
  const gather = () => load(import("../lobby/gather.js"));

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
          way("home.join", "link", async () => (await gather()).askCode()),
          way("app.rules", "help", async () =>
            (await load(import("../pages/rules.js"))).showRules(lastSetup(info).rules),
          ),
          way("app.settings", "settings", async () =>
            (await load(import("../pages/settings.js"))).showSettings(),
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
  // So that "Play" deals at once. If this fails, the router tries again and says so.
  load(import("../table/screen.js")).catch(() => {});
}
