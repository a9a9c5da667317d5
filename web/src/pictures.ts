import { guard } from "./errors.js";
import { Game } from "./game.js";
import { gameSvg, sprite as nativeSprite, positionSvg } from "./native/stalemaze.js";
import type { Position } from "./position.js";

export interface SvgOptions {
  /** The width in pixels. */
  size?: number;
  /** `false` leaves out the files and ranks. */
  coordinates?: boolean;
  /** A move to light up. A game brings its own. */
  lastMove?: string;
  /** Legal moves to mark, or `true` for all. */
  targets?: boolean | string[];
  /** Moves, or moves with weights from 0 to 1. */
  arrows?: string[] | Record<string, number>;
  /** Values that tint squares. A move tints the square where it ends. */
  heat?: Record<string, number>;
  /** Red's name. A game brings the one in its tags. */
  red?: string;
  blue?: string;
  /** Moves that are proven to win (`true`) or to lose, drawn as ticks and crosses. */
  verdicts?: Record<string, boolean>;
  /** A line under the board. A game brings its tag `Caption`. */
  caption?: string;
  /** A square or area to outline. */
  selected?: string;
  /** Where to leave out the mover's token, while a page drags it. */
  lifted?: string;
}

/** A picture as SVG text. Each square and area in it has a `data-spot`, such as `d4`. */
export function svg(subject: Position | Game, options?: SvgOptions): string {
  return guard(() =>
    subject instanceof Game
      ? gameSvg(Game.native(subject), options)
      : positionSvg(subject, options),
  );
}

/** One piece, card or die as SVG text, such as `red-token`, `card-Kn` or `die-6`. */
export function sprite(name: string, size: number): string {
  return guard(() => nativeSprite(name, size));
}
