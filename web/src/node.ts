// The entry for Node. Its types are those of index.ts.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { type Stalemaze, stalemaze } from "./api.js";
import { download, type LoadOptions, type Platform, type Source, start } from "./platform.js";

export { StalemazeError } from "./errors.js";

const node: Platform = {
  read(place) {
    if (/^https?:/.test(`${place}`)) return download(place);
    return readFile(`${place}`.startsWith("file:") ? new URL(place) : place);
  },
  spawn(hear, crash) {
    // The program's own flags, such as --input-type, may not suit a file.
    const options = { execArgv: [], resourceLimits: { stackSizeMb: 8 } };
    const worker = new Worker(new URL("./worker/node.js", import.meta.url), options);
    worker.on("message", hear).on("error", (error) => crash(error.message));
    return {
      post: (order) => worker.postMessage(order),
      setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
      terminate: () => worker.terminate(),
    };
  },
  stopFlag() {
    const token = new Int32Array(new SharedArrayBuffer(4));
    return { token, raise: () => void Atomics.store(token, 0, 1) };
  },
};

export async function load(source?: Source, options?: LoadOptions): Promise<Stalemaze> {
  await start({ ...node, ...options }, source);
  return stalemaze;
}
