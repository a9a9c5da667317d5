// The entry for browsers and bundlers. It must import nothing of Node's.

import { type Stalemaze, stalemaze } from "./api.js";
import { download, type LoadOptions, type Platform, type Source, start } from "./platform.js";

export type * from "./api.js";
export { StalemazeError } from "./errors.js";

const browser: Platform = {
  read: download,
  spawn(hear, crash) {
    const worker = new Worker(new URL("./worker/browser.js", import.meta.url), { type: "module" });
    worker.onmessage = (event) => hear(event.data);
    worker.onerror = (event) => crash(event.message ?? "its script could not be loaded");
    return {
      post: (order) => worker.postMessage(order),
      setBusy() {},
      terminate: () => worker.terminate(),
    };
  },
  // Shared memory needs headers that many hosts cannot send. But a worker can ask whether a
  // blob's URL still stands.
  stopFlag() {
    const token = URL.createObjectURL(new Blob());
    return { token, raise: () => URL.revokeObjectURL(token) };
  },
};

/**
 * Loads the engine's WebAssembly, from beside this module unless `source` is given.
 * Later calls share the first one's.
 */
export async function load(source?: Source, options?: LoadOptions): Promise<Stalemaze> {
  await start({ ...browser, ...options }, source);
  return stalemaze;
}
