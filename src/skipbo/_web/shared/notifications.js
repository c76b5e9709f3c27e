// The switch for notifications, and the nudge.
/** @import { Connection } from "./connection.js" */
import { ApiError, errorText, OFFLINE, ROOT, toast } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { toggle } from "../lib/form.js";
import { needStyles } from "../lib/load.js";
import { remember } from "../lib/storage.js";
import { needText, t } from "../lib/text.js";
import { isOn, serverKey, subscribe, unsubscribe } from "./push.js";
import { isTemporary } from "./reach.js";

needStyles("shared/sharing.css");
needText("push");

/** Why they cannot work here, as far as can be told without trying. */
function obstacle() {
  if (!isSecureContext) return t("push.insecure");
  if (isTemporary(ROOT)) return t("push.temporary");
  if ("PushManager" in window && "serviceWorker" in navigator) return "";
  // Only an iPhone or iPad has both of these, and it is false outside a Home Screen app.
  const inSafari = "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0;
  return t(inSafari ? "push.home_screen" : "push.unsupported");
}

/** @returns why that failed, or nothing */
async function turnOn() {
  if (obstacle()) return obstacle();
  // Safari asks only straight from a tap, so the server's answer cannot be waited for.
  const [key, permission] = [serverKey(), Notification.requestPermission()];
  try {
    await key;
    if ((await permission) !== "granted") return t("push.denied");
    await subscribe(await key);
    remember("push", true);
    return "";
  } catch (error) {
    await unsubscribe();
    return error instanceof ApiError ? errorText(error) : t("push.failed");
  }
}

export function notificationSwitch() {
  if (OFFLINE) return false;
  const why = h("p", { class: "notice why", role: "status" });
  let busy = false;
  const field = toggle("push", t("push.switch"), isOn(), async (on) => {
    box.checked = busy ? !on : on;
    if (busy) return;
    busy = true;
    fill(why, on ? await turnOn() : await unsubscribe().then(() => ""));
    box.checked = isOn();
    busy = false;
    why.scrollIntoView({ block: "nearest" });
  });
  const box = /** @type {HTMLInputElement} */ (field.querySelector("input"));
  return h("div", { class: "notifications" }, field, why);
}

/** If this device is waiting for another person: a label, and what reminds them. @param {Connection} connection */
export function nudge(connection) {
  const { state, held } = connection;
  const turn = state?.phase === "playing" ? state.view?.turn : undefined;
  const mover = state?.seats[turn ?? -1];
  if (OFFLINE || !mover || mover.bot || mover.stand_in || !held.length || held.includes(turn ?? -1)) return;
  const { name } = mover;
  return {
    label: t("push.nudge", { name }),
    async send() {
      await connection.request("/nudge", {});
      toast(t("push.nudged", { name }));
    },
  };
}
