import { guard, StalemazeError } from "./errors.js";
import { NativeGame, readGames as readNativeGames } from "./native/stalemaze.js";
import { freshSeed } from "./platform.js";
import { type Position, type Result, type Seed, type Side, toPosition } from "./position.js";

export type Ending = "resignation" | "time" | "agreement" | "forfeit";
export type Mark = "!" | "?" | "!!" | "??" | "!?" | "?!";
/** A record's text, or the bytes of its file in UTF-8, UTF-16 or Windows-1252. */
export type RecordSource = string | Uint8Array | ArrayBuffer;

/** In seconds. */
export interface TimeControl {
  clock: number;
  increment?: number;
}

export interface GameOptions {
  /** Fixes the dice and the unseen backs. Without one they are fresh. */
  seed?: Seed;
  /** With `"outside"` the caller plays the rolls and shows like moves. */
  dice?: "seeded" | "outside";
}

const readable = (record: RecordSource) =>
  record instanceof ArrayBuffer ? new Uint8Array(record) : record;

/**
 * A start position, its dice and the moves so far. `String(game)` is its record, the text of a
 * .smz file. Wherever a move has a number, the players' moves are counted from 1.
 */
export class Game {
  readonly #native: NativeGame;

  constructor(start: Position, options?: GameOptions) {
    this.#native =
      start instanceof NativeGame
        ? start
        : guard(() => new NativeGame(start, options, freshSeed()));
  }

  /** The only game in a record. It goes on with the dice that it would have had. */
  static parse(record: RecordSource): Game {
    return toGame(guard(() => NativeGame.parse(readable(record))));
  }

  /** @internal */
  static native(game: unknown): NativeGame {
    if (game instanceof Game) return game.#native;
    throw new StalemazeError("ArgumentTypeError", "game must be a Game");
  }

  get start(): Position {
    return toPosition(guard(() => this.#native.start()));
  }

  get position(): Position {
    return toPosition(guard(() => this.#native.position()));
  }

  /** `null` with outside dice. */
  get seed(): bigint | null {
    return guard(() => this.#native.seed()) ?? null;
  }

  get dice(): "seeded" | "outside" {
    return this.seed === null ? "outside" : "seeded";
  }

  get result(): Result | null {
    return this.#state().result;
  }

  get ending(): Ending | "rules" | null {
    return this.#state().ending;
  }

  /** Cardmaze: the last roll of the die. */
  get roll(): number | null {
    return this.#state().roll;
  }

  /** The players' moves so far. */
  get moves(): string[] {
    return guard(() => this.#native.moves());
  }

  /** What `redo` would play, in that order. */
  get undoneMoves(): string[] {
    return guard(() => this.#native.undoneMoves());
  }

  /** Every ply so far, chance outcomes included, each with the position after it. */
  get history(): [move: string, after: Position][] {
    const plies: [string, unknown][] = guard(() => this.#native.history());
    return plies.map(([move, after]) => [move, toPosition(after)]);
  }

  /** The players' names are in `Red` and `Blue`. Change a tag with `setTag`. */
  get tags(): Readonly<Record<string, string>> {
    return Object.freeze(Object.fromEntries(this.#notes().tags));
  }

  /** By move number; 0 is the start. */
  get comments(): Readonly<Record<number, string>> {
    return Object.freeze(this.#notes().comments);
  }

  get marks(): Readonly<Record<number, Mark>> {
    return Object.freeze(this.#notes().marks);
  }

  /** Seconds, by move number. */
  get moveTimes(): Readonly<Record<number, number>> {
    return Object.freeze(this.#notes().moveTimes);
  }

  /** What the clocks show after the moves so far, if there is a time control. */
  get timeLeft(): Record<Side, number> | null {
    return this.#notes().timeLeft;
  }

  get timeControl(): TimeControl | null {
    return this.#state().timeControl;
  }

  set timeControl(control: TimeControl | null) {
    guard(() => this.#native.setTimeControl(control));
  }

  /** A sentence in English on who is to do what, or on how the game ended. */
  standing(): string {
    return guard(() => this.#native.standing());
  }

  /** Plays a move and, with seeded dice, the chance that follows. `time` is the seconds it took. */
  play(move: string, options?: { time?: number }): void {
    guard(() => this.#native.play(move, options));
  }

  /** Ends a game that the rules have not ended. `undo` takes that back. */
  end(result: Result, ending: Ending): void {
    guard(() => this.#native.end(result, ending));
  }

  /** Takes back the last move and returns it. */
  undo(): string {
    return guard(() => this.#native.undo());
  }

  redo(): string {
    return guard(() => this.#native.redo());
  }

  /** Undoes or redoes until so many moves are played. */
  goTo(moves: number): void {
    guard(() => this.#native.goTo(moves));
  }

  /** `null` removes the tag. */
  setTag(name: string, value: string | null): void {
    guard(() => this.#native.setTag(name, value));
  }

  setCommentAt(number: number, text: string | null): void {
    guard(() => this.#native.setCommentAt(number, text));
  }

  setMark(number: number, mark: Mark | null): void {
    guard(() => this.#native.setMark(number, mark));
  }

  copy(): Game {
    return toGame(guard(() => this.#native.copy()));
  }

  /** A copy that is safe to show to the players: it tells no future roll and no unseen back. */
  public(): Game {
    return toGame(guard(() => this.#native.public()));
  }

  toString(): string {
    return guard(() => this.#native.record());
  }

  toJSON(): string {
    return this.toString();
  }

  #state() {
    return guard(() => this.#native.state());
  }

  #notes() {
    return guard(() => this.#native.notes());
  }
}

/** @internal */
export const toGame = (native: NativeGame) => new Game(native as never);

/** All the games in a file of records. */
export function readGames(records: RecordSource): Game[] {
  return guard(() => readNativeGames(readable(records))).map(toGame);
}
