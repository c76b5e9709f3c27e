// What the static site says about itself: a bar over the screen, or a message in place of it.
import { ROOT } from "../lib/api.js";
import { closeDialogs } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { load, needStyles } from "../lib/load.js";
import { recall, remember } from "../lib/storage.js";
import { needText, t } from "../lib/text.js";

needStyles("offline/status.css");
needText("app", "offline");

const label = h("span");
const meter = h("progress");
const bar = h("label", { class: "sheet status-bar", hidden: true }, label, meter);
document.body.append(h("aside", { "aria-live": "polite" }, bar));

/** @param {"loading" | "waiting" | "reviewing"} work @param {number} share at 1, the bar goes */
export async function showProgress(work, share) {
  await load(null);
  const text = t(`offline.${work}`);
  if (label.textContent !== text) label.textContent = text;
  meter.value = share;
  bar.dataset.work = work;
  bar.hidden = share >= 1;
}

/** @param {import("./stop.js").Stop["reason"]} reason @param {() => unknown} restart */
export async function showStop(reason, restart) {
  await load(null);
  closeDialogs();
  bar.remove();
  const ways = [
    button(t(reason === "other_tab" ? "offline.play_here" : "app.retry"), restart, { kind: "primary" }),
    location.href !== ROOT && button(t("app.home"), () => location.assign(ROOT)),
  ];
  const message = h("div", { role: "alert" }, h("h1", {}, t(`offline.stop_${reason}`)));
  const advice = h("p", {}, t(`offline.advice_${reason}`));
  const actions = reason !== "unsupported" && h("div", { class: "actions" }, ...ways);
  // The screens go on drawing in their own element, which is now out of the page.
  fill(document.body, h("main", { class: "sheet lone" }, message, advice, actions));
}

/** Only Safari on an iPhone or iPad has `standalone`. */
export async function adviseHomeScreen() {
  if (!("standalone" in navigator && navigator.maxTouchPoints) || navigator.standalone) return;
  if (recall("advised", false)) return;
  await load(null);
  const close = () => {
    remember("advised", true);
    advice.remove();
  };
  const advice = h(
    "aside",
    { class: "sheet home-screen" },
    h("p", {}, t("offline.home_screen")),
    button(t("app.close"), close),
  );
  document.body.prepend(advice);
}
