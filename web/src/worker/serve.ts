import { guard, type StalemazeError, watchStack } from "../errors.js";
import { initSync } from "../native/stalemaze.js";
import { jobs } from "./jobs.js";
import type { Order, Reply, StopToken, Watcher } from "./protocol.js";

/** Makes the worker's handler of messages. `watch` makes the test of whether a job is to stop. */
export function serve(post: (reply: Reply) => void, watch: (token: StopToken) => () => boolean) {
  return (order: Order) => {
    if ("module" in order) return watchStack(initSync(order));
    const watcher: Watcher = {
      shouldStop: order.token === null ? () => true : watch(order.token),
      progress: (progress) => order.wantsProgress && post({ progress }),
    };
    const job = jobs[order.job] as (watcher: Watcher, ...args: unknown[]) => unknown;
    try {
      post({ result: guard(() => job(watcher, ...order.args)) });
    } catch (error) {
      const { name, message, line } = error as StalemazeError;
      post({ failure: { refusal: name, message, line } });
    }
  };
}
