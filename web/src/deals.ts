import { guard } from "./errors.js";
import * as native from "./native/stalemaze.js";
import { freshSeed } from "./platform.js";
import { type GameName, type Position, type Seed, toPosition } from "./position.js";
import { Thinker } from "./thinker.js";

export interface TrailsOptions {
  /** "1-1" to "3-4"; by default "3-2". It sets the special jump and the number of walls. */
  variant?: string;
  /** Without one the deal is fresh. */
  seed?: Seed;
  /** 4 to 11; by default 8. */
  width?: number;
  /** 4 to 11; by default 8. */
  height?: number;
  walls?: number;
  /** `false` forbids ordinary jumps. */
  plainJumps?: boolean;
  /** `true` gives the two players one special jump between them. */
  sharedJump?: boolean;
}

export interface CardmazeOptions {
  /** "1" to "4"; by default "1". Cards are two-sided in "2" and "4". */
  variant?: string;
  /** Without one the deal is fresh. */
  seed?: Seed;
  /** The game is drawn after so many turns; by default 1000. */
  limit?: number;
  /** The sides of the die, 2 to 6; by default 6. */
  die?: number;
  /** The turns that a train stops a token, 1 or 2; by default 2. */
  wait?: number;
  /** `true` allows a pass at any move. */
  mayStop?: boolean;
  /** `true` draws deals until neither colour is much favoured. */
  fair?: boolean;
}

const deal = (game: GameName, options: unknown) =>
  toPosition(guard(() => native.deal(game, options, freshSeed())));

/** A start position of Trails. */
export function trails(options?: TrailsOptions): Position {
  return deal("trails", options);
}

/** A start position of Cardmaze, with Red's roll due. */
export function cardmaze(options?: CardmazeOptions & { fair?: false }): Position;
/** A deal that favours neither colour much. The engine has to judge it, so it must be awaited. */
export function cardmaze(options: CardmazeOptions & { fair: true }): Promise<Position>;
export function cardmaze(options?: CardmazeOptions): Position | Promise<Position>;
export function cardmaze(options?: CardmazeOptions): Position | Promise<Position> {
  if (options?.fair !== true) return deal("cardmaze", options);
  const args = ["cardmaze", options, freshSeed()];
  return Thinker.runOnce({ name: "deal", args, game: "cardmaze", levels: [1] }).then(toPosition);
}

/** The names of a game's variants. */
export function variants(game: GameName): string[] {
  return guard(() => native.variants(`${game}`));
}
