// What the static site says about itself: a bar over the screen, or a message in place of it.
import { ROOT, toast } from "../lib/api.js";
import { closeDialogs } from "../lib/dialog.js";
import { button, fill, h } from "../lib/dom.js";
import { load, needStyles } from "../lib/load.js";
import { recall, remember } from "../lib/storage.js";
import { needText, t } from "../lib/text.js";

needStyles("offline/status.css");
needText("app", "offline");

const label = h("span");
const meter = h("progress");
const bar = h("label", { class: "status-bar", hidden: true }, label, meter);
const kept = h("span");
document.body.append(h("aside", { "aria-live": "polite" }, bar));

/** A line along the top, or a card once the player waits for it. @param {boolean} waiting @param {number} share at 1, it goes */
export async function showLoading(waiting, share) {
  await load(null);
  const text = t(waiting ? "offline.waiting" : "offline.loading");
  if (label.textContent !== text) label.textContent = text;
  label.className = waiting ? "" : "unseen";
  bar.classList.toggle("sheet", waiting);
  meter.value = share;
  bar.hidden = share >= 1;
}

/** Only on the screen that waits for the review. @param {number} share */
export function showReviewing(share) {
  document.querySelector(".working progress")?.setAttribute("value", String(share));
}

/** Under the start screen, where it can be checked before a flight. @param {boolean} isKept @param {boolean} [isNews] */
export async function showKept(isKept, isNews) {
  await load(null);
  kept.textContent = t(isKept ? "offline.kept" : "offline.not_kept");
  if (isNews && document.querySelector(".home")) toast(kept.textContent);
  const licences = h("a", { href: `${ROOT}licences.txt` }, t("offline.licences"));
  if (!kept.isConnected)
    document.body.append(h("footer", { class: "small-print at-home" }, kept, " ", licences));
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
    { class: "sheet home-screen at-home" },
    h("p", {}, t("offline.home_screen")),
    button(t("app.close"), close),
  );
  document.body.prepend(advice);
}
