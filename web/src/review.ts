import { type Limits, split } from "./engine.js";
import { Game, type Mark } from "./game.js";
import type { Side } from "./position.js";
import { Thinker } from "./thinker.js";

/** The limits are those of each search, of which a move takes one or two. */
export interface ReviewOptions extends Omit<Limits, "clock" | "increment"> {
  progress?: (done: number, total: number) => void;
}

/** A player's move beside the best one. Every figure is in expected score, from -1 to 1. */
export interface ReviewedMove {
  number: number;
  move: string;
  player: Side;
  /** The player's expected score after it. */
  value: number;
  proven: boolean;
  best: string;
  /** How much more `best` would have scored. */
  loss: number;
  mark: Mark | null;
}

/** A roll or a show beside the others that could have come. */
export interface ReviewedChance {
  movesBefore: number;
  move: string;
  player: Side;
  luck: number;
}

export interface Review {
  moves: ReviewedMove[];
  chances: ReviewedChance[];
  /** The number of the move from which on its player was proven lost. */
  lostAfter: number | null;
  /** All that each player's moves lost. */
  loss: Record<Side, number>;
  /** All that each player's rolls and shows gained. */
  luck: Record<Side, number>;
  /** The findings in English. */
  report: string;
  /** The game with the review's marks and comments. */
  annotated: Game;
}

const TOP_LEVEL = 10;

/** Finds what each move of a game lost, and how lucky each roll was. It works on a worker. */
export async function review(game: Game, options?: ReviewOptions): Promise<Review> {
  const { signal, progress, rest } = split(options);
  const args = [Game.native(game).record(), rest];
  const found = await Thinker.runOnce<Omit<Review, "annotated"> & { annotated: string }>({
    name: "review",
    args,
    game: game.start.game,
    levels: [TOP_LEVEL],
    signal,
    progress: progress && (([done, total]: [number, number]) => progress(done, total)),
  });
  return { ...found, annotated: Game.parse(found.annotated) };
}
