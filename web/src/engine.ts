import { guard, StalemazeError } from "./errors.js";
import { checkEngineOptions } from "./native/stalemaze.js";
import { Position, type Seed } from "./position.js";
import { Thinker } from "./thinker.js";

export interface EngineOptions {
  /** Strength from 1 to 10; by default 10. */
  level?: number;
  /** Seeds the mistakes of the lower levels; by default 0. */
  seed?: Seed;
  /** Mebibytes for the table; by default 64. Take 16 for phones. */
  hashMb?: number;
  algorithm?: "minimax" | "mcts";
}

/** A search ends at the first limit reached. With none it spends its level's number of nodes. */
export interface Limits {
  /** Seconds. */
  time?: number;
  /** `Infinity` searches until it is stopped. */
  nodes?: number;
  depth?: number;
  /** Seconds left on the mover's clock, of which the engine decides how much to spend. */
  clock?: number;
  increment?: number;
  /** Drops the search, whose promise is then rejected with the signal's reason. */
  signal?: AbortSignal;
}

export interface SearchOptions<Progress = SearchResult> extends Limits {
  /** Only these moves are considered. */
  moves?: string[];
  /** Called whenever the search has looked further. */
  progress?: (best: Progress) => void;
}

export interface SolveOptions<Progress = SearchResult>
  extends Omit<SearchOptions<Progress>, "moves"> {
  /** Goes on to the quickest win or the longest defence. */
  shortest?: boolean;
}

export interface SearchResult {
  move: string;
  /** The mover's expected score after it, from -1 (a loss) to 1 (a win). */
  value: number;
  /** Whether `value` is exact under best play. */
  proven: boolean;
  /** The expected play, starting with `move`. */
  line: string[];
  /** The plies to the end of a proven game of Trails, where that is known. */
  distance: number | null;
  nodes: number;
  depth: number;
  /** Seconds. */
  time: number;
}

/** @internal Parts what stays on this thread from what the binding reads. */
export function split<Progress>(options: { signal?: AbortSignal; progress?: Progress } = {}) {
  if (typeof options !== "object") {
    const message = `the options must be an object, not ${typeof options}`;
    throw new StalemazeError("ArgumentTypeError", message);
  }
  const { signal, progress, ...rest } = options ?? {};
  return { signal, progress, rest };
}

/**
 * A player of both games, on a worker of its own. Searches wait for one another, and each learns
 * from those before it. A network is fetched when a search first needs it.
 */
export class Engine {
  readonly level: number;
  readonly #options: EngineOptions;
  readonly #thinker = new Thinker();

  constructor(options?: EngineOptions) {
    this.level = guard(() => checkEngineOptions(options));
    this.#options = { ...options };
  }

  /** The move to play. A player must be to move. */
  search(position: Position, options?: SearchOptions): Promise<SearchResult> {
    return this.#best("search", position, options);
  }

  /** The best `count` moves, by default three, best first. */
  async analyse(
    position: Position,
    options?: SearchOptions<SearchResult[]> & { count?: number },
  ): Promise<SearchResult[]> {
    return this.#run("analyse", position, split(options));
  }

  /** Tries to prove the result. If a limit comes first, `proven` is false. */
  solve(position: Position, options?: SolveOptions): Promise<SearchResult> {
    return this.#best("solve", position, options);
  }

  /** Tries to prove every legal move. They come best first. */
  async solveMoves(
    position: Position,
    options?: SolveOptions<SearchResult[]>,
  ): Promise<SearchResult[]> {
    return this.#run("solveMoves", position, split(options));
  }

  /** The expected score of `position.side`, in any position. */
  async evaluate(position: Position, limits?: Limits): Promise<number> {
    return this.#run("evaluate", position, split(limits));
  }

  /** Makes every search that has been asked for end soon, with the best move so far. */
  stop(): void {
    this.#thinker.stop();
  }

  /** Ends the worker and frees its memory. Unfinished searches are rejected. */
  close(): Promise<void> {
    return this.#thinker.close();
  }

  async #best(name: "search" | "solve", position: Position, options?: SearchOptions) {
    const parts = split(options);
    const show = parts.progress;
    const progress = show && (([best]: [SearchResult]) => show(best));
    const [best] = await this.#run<[SearchResult]>(name, position, { ...parts, progress });
    return best;
  }

  #run<T>(
    name: "search" | "analyse" | "solve" | "solveMoves" | "evaluate",
    position: Position,
    { signal, progress, rest }: ReturnType<typeof split<(progress: never) => void>>,
  ): Promise<T> {
    if (!(position instanceof Position)) {
      throw new StalemazeError("ArgumentTypeError", "position must be a Position");
    }
    const args = [this.#options, { ...position }, rest];
    return this.#thinker.run({
      name,
      args,
      game: position.game,
      levels: [this.level],
      signal,
      progress,
    });
  }
}
