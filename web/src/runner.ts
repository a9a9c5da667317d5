// Keeps a session going: tells it the time, and has its requests answered on a worker.

import { guard, messageOf } from "./errors.js";
import type { NativeSession } from "./native/stalemaze.js";
import { Thinker } from "./thinker.js";

/** `setTimeout` fires at once for anything longer. */
const LONGEST_WAIT_MS = 2 ** 31 - 1;

/** @internal */
export class Runner {
  readonly #session: NativeSession;
  readonly #changed: () => void;
  readonly #thinker = new Thinker();
  #inFlight: { id: number; control: AbortController } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  isClosed = false;

  /** `changed` is called whenever the session may have changed. */
  constructor(session: NativeSession, changed: () => void) {
    this.#session = session;
    this.#changed = changed;
  }

  /** Call it after every command. */
  run(): void {
    if (this.isClosed) return;
    const wait = guard(() => this.#session.tick(performance.now()));
    clearTimeout(this.#timer);
    if (wait !== undefined) {
      this.#timer = setTimeout(() => this.run(), Math.min(wait, LONGEST_WAIT_MS));
      // In Node, a person's running clock is no reason to keep the program alive.
      if (!guard(() => this.#session.isBusy())) this.#timer.unref?.();
    }
    this.#follow(guard(() => this.#session.request()));
    this.#changed();
  }

  close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.#timer);
    return this.#thinker.close();
  }

  #follow(request: string | undefined): void {
    const { id, game, level } = JSON.parse(request ?? "{}");
    if (id === this.#inFlight?.id) return;
    this.#inFlight?.control.abort();
    this.#inFlight = request === undefined ? undefined : { id, control: new AbortController() };
    if (!this.#inFlight) return;
    const session = this.#session;
    const take = (step: () => void) => {
      if (this.isClosed || id !== this.#inFlight?.id) return;
      guard(step);
      this.run();
    };
    this.#thinker
      .run<string>({
        name: "answer",
        args: [request],
        game,
        levels: [level],
        signal: this.#inFlight.control.signal,
        // A search reports its lines, and a review two numbers.
        progress([done, total]: [unknown, number]) {
          if (typeof done === "number") take(() => session.takeProgress(id, done, total));
        },
      })
      .then(
        (answer) => take(() => session.takeAnswer(answer, performance.now())),
        (error) => take(() => session.takeFailure(id, messageOf(error), performance.now())),
      );
  }
}
