import { guard } from "./errors.js";
import * as native from "./native/stalemaze.js";

export type GameName = "trails" | "cardmaze";
export type Side = "red" | "blue";
export type Result = Side | "draw";
/** A whole number below 2^64. A seed gives the same deal and dice as in Python, Rust and C. */
export type Seed = number | bigint;

/** Why a move is illegal. */
export interface Refusal {
  /** The rule's name. */
  reason: string;
  /** The square that is to blame, if one is. */
  square: string | null;
  message: string;
}

/** A position of either game. It never changes, and `String(position)` is its notation. */
export class Position {
  declare readonly game: GameName;
  /** Who acts next; `null` when the game is over. */
  declare readonly turn: Side | "chance" | null;
  /** Whose turn it is, even while chance acts. */
  declare readonly side: Side;
  declare readonly result: Result | null;
  /** Whether pictures are drawn at double size, as in Cardmaze 3 and 4. */
  declare readonly doubleSize: boolean;
  /** The notation. */
  declare readonly text: string;

  constructor(text: string, options?: { doubleSize?: boolean }) {
    const fields = guard(() => native.parsePosition(text, options));
    Object.freeze(Object.assign(this, fields));
  }

  /** The legal moves: a chance node's outcomes, and none when the game is over. */
  legalMoves(): string[] {
    return guard(() => native.legalMoves(this));
  }

  /** A chance node's outcomes with their probabilities; empty at any other position. */
  chanceOutcomes(): [move: string, probability: number][] {
    return guard(() => native.chanceOutcomes(this));
  }

  /** The position after a move or a chance outcome. Throws if that is illegal. */
  play(move: string): Position {
    return toPosition(guard(() => native.play(this, move)));
  }

  /** What the rules call a legal move here, such as `"slide"`. */
  moveKind(move: string): string {
    return guard(() => native.moveKind(this, move));
  }

  /** Why a move is illegal here, or `null` for a legal one. */
  refusal(move: string): Refusal | null {
    return guard(() => native.refusal(this, move));
  }

  /** The rules of this position's own variant, in a few paragraphs of English. */
  rules(): string[] {
    return guard(() => native.rules(this));
  }

  /** Counts the sequences of exactly `depth` plies, on the caller's thread. */
  perft(depth: number): number {
    return guard(() => native.perft(this, depth));
  }

  equals(other: Position): boolean {
    return other instanceof Position && other.text === this.text;
  }

  toString(): string {
    return this.text;
  }

  toJSON(): string {
    return this.text;
  }
}

/** @internal A position from the binding's fields, which need no second parse. */
export const toPosition = (fields: unknown): Position =>
  Object.freeze(Object.assign(Object.create(Position.prototype), fields));
