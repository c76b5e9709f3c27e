// The service worker of a device that has turned notifications on. It caches nothing.

/** @type {any} The page's types have no service worker. */
const worker = self;
const inSite = (/** @type {string} */ path) => new URL(path, worker.registration.scope).href;

worker.addEventListener("install", () => worker.skipWaiting());

// Safari ends the subscription if a push shows nothing, so only the server decides who is looking.
worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, body, table, icon } = event.data.json();
  const options = { body, icon: inSite(icon), tag: table, renotify: true, data: inSite(`t/${table}`) };
  event.waitUntil(worker.registration.showNotification(title, options));
});

/** @param {string} address */
async function showPage(address) {
  /** @type {{url: string, focus(): Promise<unknown>}[]} */
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  await (pages.find(({ url }) => url === address)?.focus() ?? worker.clients.openWindow(address));
}

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(showPage(event.notification.data));
});
