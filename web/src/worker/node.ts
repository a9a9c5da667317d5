import { parentPort } from "node:worker_threads";
import { serve } from "./serve.js";

const handle = serve(
  (reply) => parentPort?.postMessage(reply),
  (token) => () => Atomics.load(token as Int32Array, 0) === 1,
);
parentPort?.on("message", handle);
