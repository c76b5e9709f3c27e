// Keeps and serves whole builds of the static site. scripts/site puts SITE before this, at the site's root.

/** @type {{build: string, page: string, files: Record<string, string>}} each file with its hash */
// @ts-expect-error: see above
const { build, page, files } = SITE;
const worker = /** @type {any} */ (self);
const { scope } = worker.registration;
// Other sites on the same host share its caches and locks.
const PREFIX = `skipbo ${scope} `;
const SCREEN = /^(index\.html|[tp]\/.*)?$/;
/** Milliseconds without a byte, after which a download is given up. */
const PATIENCE = 15000;

/** Not by `integrity`, which hides whether bytes are still coming. @param {string} path @param {RequestCache} cache */
async function download(path, cache) {
  const stalled = new AbortController();
  const watch = () => setTimeout(() => stalled.abort(), PATIENCE);
  let timer = watch();
  const response = await fetch(path, { cache, signal: stalled.signal });
  const watching = new TransformStream({
    transform(chunk, out) {
      clearTimeout(timer);
      timer = watch();
      out.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.clone().body?.pipeThrough(watching)).arrayBuffer();
  clearTimeout(timer);
  const hash = btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))));
  if (hash !== files[path]) throw new Error(`${path} is not this build's`);
  return response;
}

async function install() {
  const cache = await caches.open(PREFIX + build);
  for (const path in files) {
    // A file's address changes with its content, so any copy will do.
    const copy =
      (await caches.match(path)) ??
      (await download(path, "force-cache").catch(() => download(path, "reload")));
    await cache.put(path, copy);
  }
  await cache.put("page", new Response(page)); // Last, so that only a whole build has one.
  worker.skipWaiting();
}

async function olderBuilds() {
  const names = await caches.keys(); // oldest first
  return names.slice(0, Math.max(0, names.indexOf(PREFIX + build))).filter((name) => name.startsWith(PREFIX));
}

/** A game goes on with the oldest build that has a page, until the start screen takes those away. @param {boolean} atStart */
async function pageFor(atStart) {
  if (atStart) for (const name of await olderBuilds()) await (await caches.open(name)).delete("page");
  const html = (!atStart && (await (await caches.match("page"))?.text())) || page;
  return new Response(html.replaceAll("{{root}}", scope), { headers: { "Content-Type": "text/html" } });
}

/** @param {string} url */
const pathOf = (url) => (url.startsWith(scope) ? url.slice(scope.length).split(/[?#]/)[0] : undefined);

/** Each tab holds a lock with its build's name. One without, still loading or of the first release, may use any. */
async function dropUnused() {
  const locks = ((await navigator.locks.query()).held ?? []).filter(({ name }) => name?.startsWith(PREFIX));
  /** @type {{url: string}[]} */
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  // Counted, since Chromium gives a lock's holder another id than its tab's.
  if (tabs.filter(({ url }) => SCREEN.test(pathOf(url) ?? "elsewhere")).length > locks.length) return;
  for (const cacheName of await olderBuilds())
    if (!locks.some(({ name }) => name === cacheName) && !(await caches.match("page", { cacheName })))
      await caches.delete(cacheName);
}

/** @param {Request} request @param {string} path */
function answer(request, path) {
  // Start screens of every release ask this.
  if (path === "build")
    return dropUnused()
      .catch(console.error)
      .then(() => new Response(build));
  if (/^(static\/|python\/|licences\.txt$)/.test(path))
    return caches.match(path, { ignoreSearch: true }).then((copy) => copy ?? fetch(request));
  if (request.mode !== "navigate") return undefined;
  // The host may have other pages under the same path.
  return SCREEN.test(path)
    ? pageFor(!path.includes("/"))
    : fetch(request).catch(() => Response.redirect(scope));
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(worker.clients.claim());
worker.onfetch = (/** @type {any} */ event) => {
  const path = pathOf(event.request.url);
  const response = path !== undefined && answer(event.request, path);
  if (response) event.respondWith(response);
};
