import type { CardmazeOptions, TrailsOptions } from "./deals.js";
import { type Failure, fromFailure, guard, StalemazeError } from "./errors.js";
import { Game, toGame } from "./game.js";
import { NativeSession, menu as nativeMenu } from "./native/stalemaze.js";
import { freshSeed } from "./platform.js";
import { type GameName, Position } from "./position.js";
import { Runner } from "./runner.js";
import type { Command, Menu, Seat, View } from "./view.js";

export interface Settings {
  /** By default as the game was saved, or else a human. */
  red?: Seat;
  /** By default as saved, or else the engine. */
  blue?: Seat;
  /** 1 to 10; by default as saved, or else 10. */
  level?: number | undefined;
  /** Seconds of thought, in place of the level's number of nodes. */
  time?: number | null;
  /** Each side's seconds and increment, as in `"300+2"`. */
  clock?: string | number | null;
}

export interface Display {
  /** The least seconds that a position is shown before the engine moves. */
  delay?: number;
  /** The picture's width in pixels. */
  size?: number | null;
}

export interface OpenOptions {
  /** Opens at the game's start, and reviews it. */
  replay?: boolean;
  /** Poses the game's start as a puzzle. */
  puzzle?: boolean;
}

/** A deal with no seed is fresh, and in Cardmaze fair. */
export interface DealOptions extends TrailsOptions, CardmazeOptions {
  dice?: "seeded" | "outside";
}

const camelCase = (name: string) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const snakeCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

const withKeys = (spell: (name: string) => string, object: object) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [spell(name), value]));

/** The engine reads settings as text, as a form or a command line gives them. */
function asText(settings: object): Record<string, string> {
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([name, value]) => [snakeCase(name), `${value ?? ""}`]));
}

function begin(game: unknown, options: OpenOptions & Record<string, unknown>): NativeSession {
  if (game instanceof NativeSession) return game;
  const { red, blue, level, time, clock, delay, size, replay, puzzle, ...deal } = options;
  const settings = { ...asText({ red, blue, level, time, clock, delay, size }), replay, puzzle };
  if (typeof game === "string") {
    const text = JSON.stringify(asText({ ...deal, game }));
    return guard(() => NativeSession.dealt(text, settings, freshSeed()));
  }
  const own = game instanceof Position ? new Game(game, deal) : game;
  const [extra] = own === game ? Object.keys(asText(deal)) : [];
  if (extra) throw new StalemazeError("InvalidArgumentError", `${extra} does not apply to a Game`);
  return guard(() => new NativeSession(Game.native(own), settings, freshSeed()));
}

/**
 * A game being played at a screen. Tell it what the person did, and draw its `view` whenever it
 * calls a subscriber. The engine answers by itself, on a worker.
 *
 * What a person may get wrong does not throw: the method returns false, and `view.message` says why.
 */
export class Session {
  readonly #native: NativeSession;
  readonly #runner: Runner;
  readonly #listeners = new Set<(view: View) => void>();
  readonly #waiting: (() => void)[] = [];
  #told: number | undefined;

  /** Deals a game by its name, or sits down to a Position or a copy of a Game. */
  constructor(
    game: GameName | Position | Game = "trails",
    options: Settings & Display & OpenOptions & DealOptions = {},
  ) {
    this.#native = begin(game, { ...options });
    this.#runner = new Runner(this.#native, () => this.#tell());
    queueMicrotask(() => this.#runner.run());
  }

  /** The session that `store` wrote. */
  static restore(text: string): Session {
    return new Session(guard(() => NativeSession.restore(text, freshSeed())) as never);
  }

  /** All that a screen shows, as of now. */
  get view(): View {
    this.#tick();
    const view = JSON.parse(guard(() => this.#native.view()));
    return { ...withKeys(camelCase, view), can: withKeys(camelCase, view.can) } as View;
  }

  /** A copy of the game so far, with the seats and settings in its tags. */
  get game(): Game {
    this.#tick();
    return toGame(guard(() => this.#native.game()));
  }

  /** The whole session as text, with a format version. It holds the games' seeds. */
  store(): string {
    this.#tick();
    return guard(() => this.#native.store());
  }

  /** Calls `listener` after every change. Returns the function that ends that. */
  subscribe(listener: (view: View) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Resolves once the engine has nothing left to do. */
  wait(): Promise<void> {
    return new Promise((resolve) => {
      this.#waiting.push(resolve);
      this.#tell();
    });
  }

  /** Stops the engine and the clocks for good. The view and the game can still be read. */
  close(): Promise<void> {
    const closed = this.#runner.close();
    this.#tell();
    return closed;
  }

  /** Carries out any command, and returns whether it was accepted. */
  send(command: Command): boolean {
    return this.#apply(command) === null;
  }

  /** A click on a spot such as `d4` or `red-area`. `null` lets go of the selection. */
  click(spot: string | null): boolean {
    return this.send({ action: "click", spot });
  }

  /** A typed move, roll or card. */
  enter(text: string): boolean {
    return this.send({ action: "enter", text });
  }

  pass(): boolean {
    return this.send({ action: "pass" });
  }

  /** With outside dice, rolls for a person who has no die at hand. */
  roll(): boolean {
    return this.send({ action: "roll" });
  }

  /** Replaces an outside roll or card, by default the last, and keeps whatever still fits. */
  correct(text: string, ply?: number): boolean {
    return this.send({ action: "correct", text, ply });
  }

  /** Takes back a person's last move with the engine's answer, or an ending. */
  undo(): boolean {
    return this.send({ action: "undo" });
  }

  redo(): boolean {
    return this.send({ action: "redo" });
  }

  /** Asks for the best move, at full strength whatever the level. */
  hint(): boolean {
    return this.send({ action: "hint" });
  }

  resign(): boolean {
    return this.send({ action: "resign" });
  }

  /** Two people agree on a draw. */
  draw(): boolean {
    return this.send({ action: "draw" });
  }

  /** Stops the engine and the clocks, or with `false` lets them go on. */
  pause(on = true): boolean {
    return this.send({ action: "pause", on });
  }

  /** Shows the position after so many moves, without changing the game. */
  seek(moves: number): boolean {
    return this.send({ action: "seek", moves });
  }

  /** Puts the game aside and goes on from the position shown. */
  playFromHere(): boolean {
    return this.send({ action: "play_from_here" });
  }

  /** Likewise, but with the review's better move in place of the last one shown. */
  tryBetter(): boolean {
    return this.send({ action: "try_better" });
  }

  /** Brings back the game that was put aside last. */
  previousGame(): boolean {
    return this.send({ action: "previous_game" });
  }

  review(): boolean {
    return this.send({ action: "review" });
  }

  /** Shows or hides the expected score of each position. */
  evaluate(on = true): boolean {
    return this.send({ action: "evaluate", on });
  }

  /** Changes settings, one after another. Throws at a wrong one. */
  set(settings: Settings & Display): void {
    for (const [name, value] of Object.entries(asText(settings))) {
      this.#insist({ action: "set", name, value });
    }
  }

  /** Puts the game aside and deals one like it, but for `options`. Throws at a wrong one. */
  deal(options: { game?: GameName } & DealOptions & Settings = {}): void {
    this.#insist({ action: "deal", settings: asText(options) });
  }

  /** Puts the game aside and goes on with another, with its seats, level and clocks. */
  open(game: Game, options?: OpenOptions): void {
    this.#insist({ ...options, action: "open", record: Game.native(game).record() });
  }

  /** Shows a page's own words as `view.message`. */
  say(message: string): void {
    guard(() => this.#native.say(message));
    this.#runner.run();
  }

  #apply(command: Command): Failure | null {
    if (this.#runner.isClosed)
      throw new StalemazeError("InvalidStateError", "the session is closed");
    const text = JSON.stringify(command) ?? "null";
    const refusal = guard(() => this.#native.apply(text, performance.now()));
    this.#runner.run();
    return refusal;
  }

  #insist(command: Command): void {
    const refusal = this.#apply(command);
    if (refusal) throw fromFailure(refusal);
  }

  #tick(): void {
    if (!this.#runner.isClosed) guard(() => this.#native.tick(performance.now()));
  }

  #tell(): void {
    const serial = guard(() => this.#native.serial());
    if (this.#runner.isClosed || !guard(() => this.#native.isBusy())) {
      for (const resolve of this.#waiting.splice(0)) resolve();
    }
    if (serial === this.#told) return;
    this.#told = serial;
    for (const listener of this.#listeners) listener(this.view);
  }
}

/** The variants of both games and the options of their deals, for a form. */
export function menu(): Menu {
  const lists: [string, object[]][] = Object.entries(guard(nativeMenu));
  const spelt = lists.map(([name, list]) => [name, list.map((it) => withKeys(camelCase, it))]);
  return Object.fromEntries(spelt);
}
