// Keeps and serves whole builds of the static site. scripts/site puts SITE before this, at the site's root.

/** @type {{build: string, page: string, files: Record<string, string>}} each file with its hash */
// @ts-expect-error: see above
const { build, page, files } = SITE;
const worker = /** @type {any} */ (self);
const { scope } = worker.registration;
// Other sites on the same host share its caches.
const PREFIX = `skipbo ${scope} `;

async function install() {
  const cache = await caches.open(PREFIX + build);
  for (const [path, integrity] of Object.entries(files)) {
    // A file's path changes with its content, so any copy will do.
    const download = (/** @type {RequestCache} */ from) => fetch(path, { integrity, cache: from });
    const copy =
      (await caches.match(path)) ?? (await download("force-cache").catch(() => download("reload")));
    await cache.put(path, copy);
  }
  await cache.put("page", new Response(page)); // Last, so that only a whole build has one.
  worker.skipWaiting();
}

/** A game goes on with the oldest build that is kept, until the start screen drops it. @param {boolean} atStart */
async function pageFor(atStart) {
  const names = await caches.keys(); // oldest first
  if (atStart)
    for (const name of names.slice(0, names.indexOf(PREFIX + build) + 1).slice(0, -1))
      if (name.startsWith(PREFIX)) await caches.delete(name);
  const html = (!atStart && (await (await caches.match("page"))?.text())) || page;
  return new Response(html.replaceAll("{{root}}", atStart ? "./" : "../"), {
    headers: { "Content-Type": "text/html" },
  });
}

/** @param {Request} request */
function answer(request) {
  if (!request.url.startsWith(scope)) return undefined;
  const path = request.url.slice(scope.length).split(/[?#]/)[0];
  if (request.mode === "navigate" && /^(index\.html|[tp]\/[^/]+)?$/.test(path))
    return pageFor(!path.includes("/"));
  if (path === "build") return new Response(build);
  return /^(static|python)\//.test(path) && caches.match(path).then((copy) => copy ?? fetch(request));
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(worker.clients.claim());
worker.onfetch = (/** @type {any} */ event) => {
  const response = answer(event.request);
  if (response) event.respondWith(response);
};
