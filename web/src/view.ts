// What a Session shows and what it can be told.

import type { Ending, Mark } from "./game.js";
import type { GameName, Result, Side } from "./position.js";

export type Seat = "human" | "engine";

/** A ply that has just been played. */
export interface Ply {
  /** Its place in the game's history, from 0. */
  index: number;
  move: string;
  kind: string;
  player: Side;
  /** The spot where the token starts, if one moves. */
  from: string | null;
  to: string | null;
  /** Trails: the squares that got a ball, in order. */
  filled: string[];
  /** Cardmaze: the square whose card changed. */
  card: string | null;
  captures: boolean;
}

/**
 * All that a screen shows. Sentences are plain text, and empty when there is nothing to say. Only
 * the picture is markup. Times are seconds.
 */
export interface View {
  /** Changes whenever anything does but the clocks. */
  serial: number;
  /** Changes whenever the engine moves. */
  version: number;
  /** Whether the engine has work to do or a move to show. */
  busy: boolean;
  /** Whether a fair deal is being sought. Until it comes, the board is one that will be replaced. */
  dealing: boolean;
  /** The time until the view changes by itself, if it will. */
  nextTick: number | null;

  /** The board as SVG, with the selection, the legal moves, and any hint or better move. */
  picture: string;
  /** The notation of the position in the picture. */
  position: string;
  /** What is on each square and area, in words. */
  spots: { spot: string; words: string }[];
  selected: string | null;
  /** The legal moves that are marked. */
  targets: string[];
  hint: { move: string; value: number; proven: boolean; line: string[] } | null;
  /** What the review prefers to the last move shown. */
  better: string | null;
  /** A move that has just been played, with any show and roll after it. */
  plies: Ply[];

  /** Who is to do what, or how the game ended. */
  standing: string;
  /** What to do, where the board does not make that plain. */
  prompt: string;
  /** Why the last command was refused, or its answer. */
  message: string;
  /** What the engine is doing. */
  activity: string;
  /** The captures of the last turn. */
  news: string;
  /** The last move shown, and what the review says of it. */
  verdict: string;
  comment: string;
  /** Red's expected score, while evaluating. */
  score: string;
  /** What each player lost by moves and gained by luck, after a review. */
  totals: string;
  /** The rules, the signs and the notation, in paragraphs. */
  rules: string[];

  game: GameName;
  /** `null` if the game follows no variant. */
  variant: string | null;
  description: string;
  /** The text of each option of the deal, by its name in the menu. */
  options: Record<string, string>;
  outsideDice: boolean;
  /** Whom the board waits for: nobody after the end, or while an earlier position is shown. */
  toMove: Seat | null;
  result: Result | null;
  ending: Ending | "rules" | null;
  /** How many moves are shown, of the `moves` that have been played. */
  shown: number;
  moves: number;
  clocks: [red: number, blue: number] | null;
  running: Side | null;
  paused: boolean;
  puzzle: "solving" | "failed" | "solved" | null;
  /** The rolls or cards to `enter`, when an outside one is due. */
  choices: { move: string; name: string; sprite: string }[];
  /** The latest outside rolls and cards, to `correct`. */
  outcomes: { ply: number; words: string }[];
  evaluating: boolean;
  /** Red's expected score after each number of moves, as far as it is known. */
  values: (number | null)[];
  /** While evaluating Trails, the moves that are proven to win or lose. */
  solved: { move: string; wins: boolean }[];
  marks: { number: number; move: string; mark: Mark }[];
  earlierGames: number;
  settings: {
    red: Seat;
    blue: Seat;
    level: number;
    time: number | null;
    clock: string | null;
    delay: number;
    size: number | null;
  };
  /** Whether each command applies now. */
  can: Record<
    | "pass"
    | "roll"
    | "correct"
    | "undo"
    | "redo"
    | "hint"
    | "resign"
    | "draw"
    | "review"
    | "playFromHere"
    | "tryBetter"
    | "previousGame",
    boolean
  >;
}

/** A Session's commands as data. Each is also a method, which explains it. */
export type Command =
  | { action: "click"; spot: string | null; version?: number }
  | { action: "enter"; text: string; version?: number }
  | { action: "correct"; text: string; ply?: number | undefined }
  | { action: "pause" | "evaluate"; on: boolean }
  | { action: "set"; name: string; value: string }
  | { action: "deal"; settings: Record<string, string> }
  | { action: "open"; record: string; replay?: boolean; puzzle?: boolean }
  | { action: "seek"; moves: number }
  | { action: "pass" | "roll" | "undo" | "redo" | "hint" | "resign" | "draw" | "review" }
  | { action: "play_from_here" | "try_better" | "previous_game" | "forget_games" };

/** What a form for a new game offers. */
export interface Menu {
  variants: {
    game: GameName;
    name: string;
    description: string;
    isDefault: boolean;
    options: Record<string, string>;
  }[];
  /** The options of a deal, under the names that the command `deal` takes. */
  settings: { name: string; game: GameName; isFlag: boolean; label: string; help: string }[];
}
