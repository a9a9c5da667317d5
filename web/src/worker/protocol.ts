// The messages between a page and the engine's worker.

import type { jobs } from "./jobs.js";

export type StopToken = string | Int32Array;
export type JobName = keyof typeof jobs;

export type Order =
  | { module: WebAssembly.Module }
  /** A job with no token is to stop as soon as it can. */
  | { job: JobName; args: unknown[]; token: StopToken | null; wantsProgress: boolean };

export type Reply = { progress: unknown } | { result: unknown } | { failure: unknown };

export interface Watcher {
  shouldStop(): boolean;
  progress(progress: unknown): void;
}
