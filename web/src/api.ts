import { cardmaze, trails, variants } from "./deals.js";
import { Engine } from "./engine.js";
import { StalemazeError } from "./errors.js";
import { Game, readGames } from "./game.js";
import { sprite, svg } from "./pictures.js";
import { Position } from "./position.js";
import { puzzles } from "./puzzles.js";
import { review } from "./review.js";
import { menu, Session } from "./session.js";

export type * from "./deals.js";
export type * from "./engine.js";
export type { ErrorName } from "./errors.js";
export type * from "./game.js";
export type * from "./pictures.js";
export type { LoadOptions, Source } from "./platform.js";
export type * from "./position.js";
export type * from "./puzzles.js";
export type * from "./review.js";
export type * from "./session.js";
export type * from "./view.js";

export const stalemaze = Object.freeze({
  trails,
  cardmaze,
  variants,
  Position,
  Game,
  readGames,
  svg,
  sprite,
  Engine,
  review,
  puzzles,
  Session,
  menu,
  StalemazeError,
});

/** What `load` gives. */
export type Stalemaze = typeof stalemaze;
