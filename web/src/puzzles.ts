import type { TrailsOptions } from "./deals.js";
import { split } from "./engine.js";
import { Game } from "./game.js";
import { freshSeed } from "./platform.js";
import type { Position } from "./position.js";
import { Thinker } from "./thinker.js";

export interface PuzzleOptions extends TrailsOptions {
  /** By default 20. */
  count?: number;
  /** No lower level finds the move with most seeds. 1 to 10; by default 6. */
  difficulty?: number;
  progress?: (found: number, count: number) => void;
  signal?: AbortSignal;
}

/** A position of Trails in which one move is proven to win, and all others to lose. */
export interface Puzzle {
  position: Position;
  move: string;
  /** Best play by both sides, from `move` to the end of the game. */
  line: string[];
  /** The plies of that line. */
  distance: number;
  /** The lowest level that finds `move` with most seeds. */
  difficulty: number;
  /** The puzzle as a record, which a Session can pose. */
  game: Game;
}

/** Finds puzzles in the engine's own games, on a worker. */
export async function puzzles(options?: PuzzleOptions): Promise<Puzzle[]> {
  const { signal, progress, rest } = split(options);
  const found = await Thinker.runOnce<(Omit<Puzzle, "game"> & { game: string })[]>({
    name: "puzzles",
    args: [rest, freshSeed()],
    game: "trails",
    levels: [1, 10],
    signal,
    progress: progress && (([done, count]: [number, number]) => progress(done, count)),
  });
  return found.map((it) => {
    const game = Game.parse(it.game);
    return { ...it, game, position: game.start };
  });
}
