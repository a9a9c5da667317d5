// The service worker, which keeps the site's files for use offline. The build defines ASSETS.

const CACHE = `stalemaze ${self.registration.scope}`;
const address = (name) => new URL(name, self.location).href;
const PAGE = address("./");
const FILES = ASSETS.map(address);

/** An asset's name changes with its contents, so any copy of it is good. */
async function asset(url) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(url);
  if (kept) return kept;
  const response = await fetch(url, { cache: "force-cache" }).then((it) =>
    isFile(it) ? it : fetch(url, { cache: "reload" }),
  );
  // With a full storage the file is still served.
  if (isFile(response)) await cache.put(url, response.clone()).catch(() => {});
  return response;
}

/** Some hosts answer for a missing file with a page. */
const isFile = (response) => response.ok && !response.headers.get("content-type")?.includes("html");

async function install() {
  // The networks are kept once they are asked for.
  await Promise.all(FILES.filter((url) => !url.includes(".nnue")).map(asset));
  await (await caches.open(CACHE)).add(new Request(PAGE, { cache: "no-cache" }));
  await self.skipWaiting();
}

async function activate() {
  const cache = await caches.open(CACHE);
  const old = (await cache.keys()).filter(({ url }) => url !== PAGE && !FILES.includes(url));
  await Promise.all(old.map((request) => cache.delete(request)));
  await self.clients.claim();
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  if (FILES.includes(url)) event.respondWith(asset(url));
  if (url === PAGE) event.respondWith(fetch(request).catch(() => caches.match(PAGE)));
});
