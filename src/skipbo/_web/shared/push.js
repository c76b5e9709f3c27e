// This device's subscription to notifications. It is loaded at each visit once they are on.
import { ApiError, api, ROOT, toast } from "../lib/api.js";
import { keepSending, secrets } from "../lib/cookie.js";
import { load } from "../lib/load.js";
import { playerKey, recall, remember } from "../lib/storage.js";
import { language, needText, t } from "../lib/text.js";

needText("push");

export const isOn = () => recall("push", false) && globalThis.Notification?.permission === "granted";

/** @returns {Promise<string>} */
export const serverKey = async () => (await api("device/push")).key;

/** @param {string} key the server's */
export async function subscribe(key) {
  const applicationServerKey = Uint8Array.from(atob(key.replace(/-/g, "+").replace(/_/g, "/")), (byte) =>
    byte.charCodeAt(0),
  );
  await navigator.serviceWorker.register(`${ROOT}push-worker.js`);
  const { pushManager } = await navigator.serviceWorker.ready;
  const old = await pushManager.getSubscription();
  // A server with a new data folder has a new key.
  if (`${new Uint8Array(old?.options.applicationServerKey ?? [])}` !== `${applicationServerKey}`)
    await old?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  playerKey();
  await api("device/push", { method: "PUT", body: { ...subscription.toJSON(), ...secrets(), language } });
}

export async function unsubscribe() {
  remember("push", false);
  const registration = await navigator.serviceWorker.getRegistration(ROOT);
  const subscription = await registration?.pushManager.getSubscription();
  // Either is enough: the server drops a subscription that has ended.
  await Promise.allSettled([
    subscription && api("device/push", { method: "DELETE", body: { endpoint: subscription.endpoint } }),
    subscription?.unsubscribe(),
  ]);
  await registration?.unregister();
}

/** Looking at a table answers its notification. */
async function dismiss() {
  if (!isOn() || document.hidden) return;
  const registration = await navigator.serviceWorker.getRegistration(ROOT);
  for (const each of (await registration?.getNotifications()) ?? [])
    if (each.data === location.href) each.close();
}

/** The browser has refused or forgotten them, so the switch must not promise them. */
async function sayTheyAreOff() {
  remember("push", false);
  await load(null);
  toast(t("push.lost"));
}

keepSending(secrets, async () => {
  try {
    if (isOn()) await subscribe(await serverKey());
    else if (recall("push", false)) await sayTheyAreOff();
  } catch (error) {
    if (error instanceof ApiError) throw error;
    await sayTheyAreOff();
  }
});
addEventListener("route", dismiss);
document.addEventListener("visibilitychange", dismiss);
dismiss();
