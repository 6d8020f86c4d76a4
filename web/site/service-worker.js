// Serves one whole version of the site from a cache, online or not.

/** @type {{version: string, files: string[]}} Filled in by scripts/site. */
const BUILD = { version: "", files: [] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// Copies of the site under other paths of one host share its caches.
const PREFIX = `mastermind ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

worker.addEventListener("install", (event) => {
  // The browser's own cache may hold files of the version before.
  const requests = BUILD.files.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

worker.addEventListener("message", () => worker.skipWaiting());

worker.addEventListener("activate", (event) => {
  const replace = async () => {
    const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
    await Promise.all(old.map((name) => caches.delete(name)));
    await worker.clients.claim();
  };
  event.waitUntil(replace());
});

worker.addEventListener("fetch", (event) => {
  const cached = caches.match(event.request, { cacheName: CACHE, ignoreSearch: true });
  event.respondWith(cached.then((response) => response ?? fetch(event.request)));
});
