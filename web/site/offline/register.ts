// Makes the site work offline, without delaying the first move.

const LEVELS_NETWORKS = [
  new URL("../../dist/trails-levels.nnue.gz", import.meta.url).href,
  new URL("../../dist/cardmaze-levels.nnue.gz", import.meta.url).href,
];

/** The networks of levels 1 to 9 are fetched once `mayFetch` resolves. */
export async function keepForOffline(mayFetch: Promise<unknown>): Promise<void> {
  const workers = navigator.serviceWorker;
  await workers.register("offline.js");
  if (!workers.controller) {
    await new Promise((resolve) => workers.addEventListener("controllerchange", resolve));
  }
  await mayFetch;
  // A network that was fetched before the service worker ran has not been kept.
  const fetched = performance.getEntriesByType("resource").map((it) => it.name);
  for (const url of new Set([
    ...LEVELS_NETWORKS,
    ...fetched.filter((it) => it.includes(".nnue")),
  ])) {
    await (await fetch(url)).arrayBuffer();
  }
  document.documentElement.dataset.offline = "ready";
}
