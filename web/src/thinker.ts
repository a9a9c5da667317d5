// A worker, and the jobs that wait for it.

import { type Failure, fromFailure, guard, messageOf, StalemazeError } from "./errors.js";
import { networkName } from "./native/stalemaze.js";
import { runtime, type Thread, withNetwork } from "./platform.js";
import type { GameName } from "./position.js";
import type { JobName, Order, Reply } from "./worker/protocol.js";

/** @internal */
export interface Job {
  name: JobName;
  args: unknown[];
  /** The game and the levels whose networks it needs. */
  game: GameName;
  levels: number[];
  progress?: ((progress: never) => void) | undefined;
  signal?: AbortSignal | undefined;
}

/** @internal Does jobs one after another on a worker, which starts with the first of them. */
export class Thinker {
  #thread: Thread | undefined;
  #networks = new Set<string>();
  #queue: Promise<unknown> = Promise.resolve();
  /** Each unfinished job's ways to end early. */
  #unfinished = new Set<{ stop(): void; reject(reason: unknown): void }>();
  #hear: (reply: Reply) => void = () => {};
  #isClosed = false;

  /** Does one job on a worker of its own. */
  static runOnce<T>(job: Job): Promise<T> {
    const thinker = new Thinker();
    return thinker.run<T>(job).finally(() => thinker.close());
  }

  run<T>(job: Job): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#isClosed) throw new StalemazeError("InvalidStateError", "the engine is closed");
      job.signal?.throwIfAborted();
      // The caller may change its objects while the job waits.
      const args = copied(job.args);
      const flag = runtime().stopFlag();
      let state: "wanted" | "stopped" | "dropped" = "wanted";
      const handle = {
        stop() {
          if (state === "wanted") state = "stopped";
          flag.raise();
        },
        reject(reason: unknown) {
          state = "dropped";
          flag.raise();
          reject(reason);
        },
      };
      const abort = () => handle.reject(job.signal?.reason);
      const progress = (value: unknown) => {
        try {
          if (state !== "dropped") job.progress?.(value as never);
        } catch (error) {
          handle.reject(error);
        }
      };
      const work = async () => {
        for (const level of state === "dropped" ? [] : job.levels)
          await this.#supply(job.game, level);
        if (state === "dropped") return;
        const token = state === "wanted" ? flag.token : null;
        const order = { job: job.name, args, token, wantsProgress: Boolean(job.progress) };
        resolve((await this.#ask(order, progress)) as T);
      };
      this.#unfinished.add(handle);
      job.signal?.addEventListener("abort", abort);
      this.#queue = this.#queue
        .then(work)
        .catch(reject)
        .finally(() => {
          flag.raise();
          this.#unfinished.delete(handle);
          job.signal?.removeEventListener("abort", abort);
        });
    });
  }

  /** Makes every unfinished job end with what it has. */
  stop(): void {
    for (const job of this.#unfinished) job.stop();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const reason = new StalemazeError("AbortError", "the engine was closed");
    for (const job of this.#unfinished) job.reject(reason);
    await this.#dropThread();
  }

  async #supply(game: GameName, level: number): Promise<void> {
    const name = guard(() => networkName(game, level));
    if (this.#networks.has(name)) return;
    await withNetwork(name, (file) =>
      this.#ask({ job: "supply", args: [game, level, file], token: null, wantsProgress: false }),
    );
    this.#networks.add(name);
  }

  #ask(order: Order, progress?: (value: unknown) => void): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.#isClosed) return resolve(undefined);
      const thread = this.#thread ?? this.#spawn();
      this.#hear = (reply) => {
        if ("progress" in reply) return progress?.(reply.progress);
        thread.setBusy(false);
        if ("result" in reply) return resolve(reply.result);
        const error = fromFailure(reply.failure as Failure);
        // After a panic nothing in the worker is trusted: the next job gets a new one.
        if (error.name === "InternalError") this.#dropThread();
        reject(error);
      };
      thread.setBusy(true);
      thread.post(order);
    });
  }

  #spawn(): Thread {
    const crash = (reason: string) => {
      const message = `the engine's worker failed: ${reason}`;
      this.#hear({ failure: { refusal: "InternalError", message, line: null } });
    };
    this.#thread = runtime().spawn((reply) => this.#hear(reply), crash);
    this.#thread.post({ module: runtime().module });
    return this.#thread;
  }

  #dropThread(): unknown {
    const thread = this.#thread;
    this.#thread = undefined;
    this.#networks.clear();
    return thread?.terminate();
  }
}

function copied(args: unknown[]): unknown[] {
  try {
    return structuredClone(args);
  } catch (error) {
    throw new StalemazeError(
      "ArgumentTypeError",
      `an option is no plain value: ${messageOf(error)}`,
    );
  }
}
