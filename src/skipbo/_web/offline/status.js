// What the static site says about itself: a bar over the screen, or a message in place of it.
import { ROOT } from "../api/calls.js";
import { recall, remember } from "../state/storage.js";
import { actions, button, lone, toast } from "../ui/elements.js";
import { element, h, render } from "../ui/render.js";
import { t } from "../ui/text.js";

// The text is there by the first screen.
const ready = new Promise((resolve) => addEventListener("route", resolve, { once: true }));
ready.then(() => document.getElementById("no-script")?.remove());
const [warning, top, foot] = [element("div"), element("div"), element("div")];
const bar = element("aside", { "aria-live": "polite" });
document.body.prepend(warning, top);
document.body.append(foot, bar);

/** A line along the top, or a card once the player waits for it. @param {boolean} waiting @param {number} share at 1, it goes */
export async function showLoading(waiting, share) {
  await ready;
  const words = h(
    "span",
    { class: !waiting && "unseen" },
    t(waiting ? "offline.waiting" : "offline.loading"),
  );
  const kind = waiting ? "status-bar sheet" : "status-bar";
  render(bar, share < 1 && h("label", { class: kind }, words, h("progress", { value: share })));
}

let wasTold = false;

/** On the start screen, where it can be checked before a flight. Other screens get one warning, and its end. @param {boolean} isKept @param {boolean} isNews */
export async function showKept(isKept, isNews) {
  await ready;
  const words = t(isKept ? "offline.kept" : "offline.not_kept");
  const isHome = document.querySelector(".home");
  if (isNews && (isKept ? isHome || wasTold : !isHome && !wasTold)) {
    wasTold = true;
    toast(words);
  }
  const licences = h("a", { href: `${ROOT}licences.txt` }, t("offline.licences"));
  render(
    warning,
    !isKept && h("aside", { class: "notices at-home", "aria-label": words }, h("p", {}, words)),
  );
  render(foot, h("footer", { class: "small-print at-home" }, isKept && `${words} `, licences));
}

/** @param {import("./stop.js").Stop["reason"]} reason @param {(address?: string) => unknown} restart */
export async function showStop(reason, restart) {
  await ready;
  const ways = actions(
    button(t(reason === "other_tab" ? "offline.play_here" : "app.retry"), () => restart(), {
      kind: "primary",
    }),
    location.href !== ROOT && button(t("app.home"), () => restart(ROOT)),
  );
  const message = h("div", { role: "alert" }, h("h1", {}, t(`offline.stop_${reason}`)));
  document.body.replaceChildren();
  render(
    document.body,
    lone(message, h("p", {}, t(`offline.advice_${reason}`)), reason !== "unsupported" && ways),
  );
}

/** Only Safari on an iPhone or iPad has `standalone`. */
export async function adviseHomeScreen() {
  if (
    !("standalone" in navigator && navigator.maxTouchPoints) ||
    navigator.standalone ||
    recall("advised", false)
  )
    return;
  await ready;
  const close = () => {
    remember("advised", true);
    render(top);
  };
  const words = h("p", {}, t("offline.home_screen"));
  render(top, h("aside", { class: "sheet home-screen at-home" }, words, button(t("app.close"), close)));
}
