// What the worker can be asked. Each job gets a watcher, and then the arguments that were sent.

import * as native from "../native/stalemaze.js";
import type { Watcher } from "./protocol.js";

let engine: native.NativeEngine | undefined;
let answerer: native.Answerer | undefined;

const search =
  (method: "search" | "analyse" | "solve" | "solveMoves" | "evaluate") =>
  (watcher: Watcher, settings: unknown, position: unknown, options: unknown) => {
    engine ??= new native.NativeEngine(settings);
    return engine[method](position, options, watcher);
  };

export const jobs = {
  supply: (_: Watcher, game: string, level: number, file: Uint8Array) =>
    native.supplyNetwork(game, level, file),
  deal: (_: Watcher, game: string, options: unknown, freshSeed: bigint) =>
    native.deal(game, options, freshSeed),
  search: search("search"),
  analyse: search("analyse"),
  solve: search("solve"),
  solveMoves: search("solveMoves"),
  evaluate: search("evaluate"),
  review: (watcher: Watcher, record: string, options: unknown) =>
    native.review(record, options, watcher),
  puzzles: (watcher: Watcher, options: unknown, freshSeed: bigint) =>
    native.findPuzzles(options, freshSeed, watcher),
  answer(watcher: Watcher, request: string) {
    answerer ??= new native.Answerer();
    return answerer.answer(request, watcher);
  },
};
