// The page p/devices: how to play on several devices, which the static site cannot do itself.
import { readingPage } from "../panels/page.js";
import { Page } from "../state/store.js";
import { serverLink } from "../ui/app.js";
import { muted } from "../ui/elements.js";
import { h } from "../ui/render.js";
import { t } from "../ui/text.js";

const steps = () =>
  h(
    "ol",
    { class: "steps stack" },
    h("li", {}, t("offline.devices_get")),
    h(
      "li",
      {},
      t("offline.devices_run"),
      h("code", {}, "scripts/play --lan"),
      t("offline.devices_windows"),
      h("code", {}, "py scripts\\play --lan"),
    ),
    h("li", {}, t("offline.devices_join")),
  );

/** @param {AbortSignal} signal */
export const open = (signal) =>
  new Page(signal, null).show(() =>
    readingPage(
      t("offline.devices"),
      null,
      serverLink() && h("section", { class: "sheet" }, h("p", {}, t("offline.devices_server")), serverLink()),
      h(
        "section",
        { class: "sheet" },
        h("p", {}, t("offline.devices_about")),
        steps(),
        muted(t("offline.devices_far")),
      ),
    ),
  );
