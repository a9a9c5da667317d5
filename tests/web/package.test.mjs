// Runs in a folder where the packed file is installed. native.json is what Python found.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { load, StalemazeError } from "stalemaze";

const native = JSON.parse(readFileSync("native.json", "utf8"));

// Before any load has succeeded, since later ones share it.
const server = createServer((_, response) => response.end("<!doctype html>"));
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const pageUrl = `http://127.0.0.1:${server.address().port}/engine.wasm`;
const failedLoad = await load(pageUrl).catch((error) => error);
server.close();
server.closeAllConnections();
const sm = await load(readFileSync(new URL(import.meta.resolve("stalemaze/stalemaze.wasm"))));

const opened = sm.trails({ seed: 7 }).play("d4");
const small = new sm.Position("trails ..../.x../..../.... r long rb");

test("a page in place of the WebAssembly is named with its URL", () => {
  assert.equal(failedLoad.name, "LoadError");
  assert.match(failedLoad.message, /engine\.wasm: the server sent a page/);
});

test("deals are those of the native engine", async () => {
  for (const { game, options, text } of native.deals) {
    assert.equal(`${await sm[game]({ ...options, seed: BigInt(options.seed) })}`, text);
  }
  assert.notEqual(`${sm.cardmaze()}`, `${sm.cardmaze()}`);
});

test("a node limit gives the native engine's move, nodes and value", async () => {
  for (const { position, options, nodes, expected } of native.searches) {
    const engine = new sm.Engine(options);
    const best = await engine.search(new sm.Position(position), { nodes });
    await engine.close();
    assert.deepEqual([best.move, best.nodes], expected.slice(0, 2));
    assert.ok(Math.abs(best.value - expected[2]) < 1e-5);
  }
});

test("records, pictures and reviews are the native ones", async () => {
  const { record, picture, marks, losses } = native.game;
  const game = sm.Game.parse(Buffer.from(`\ufeff${record}`, "utf16le"));
  assert.equal(`${game}`, record);
  assert.equal(sm.svg(game, { size: 300, heat: { a1: 1 }, caption: "<b>" }), picture);
  assert.equal(sm.readGames(`${record}\n${record}`).length, 2);
  const steps = [];
  const review = await sm.review(game, { nodes: 2000, progress: (done) => steps.push(done) });
  const found = [review.moves.map((it) => it.mark), review.moves.map((it) => it.loss.toFixed(3))];
  assert.deepEqual(found, [marks, losses]);
  assert.ok(steps.length > 1 && review.annotated.moves.length === game.moves.length);
});

test("a game keeps its notes, and its public copy has no seed", () => {
  const game = new sm.Game(sm.cardmaze({ seed: 1 }), { seed: 2n ** 64n - 1n });
  game.timeControl = { clock: 60, increment: 1 };
  game.play("Sa1", { time: 2.5 });
  game.setTag("Red", "Zoë");
  game.setCommentAt(1, "in");
  game.setMark(1, "!");
  game.end("blue", "resignation");
  const again = sm.Game.parse(`${game}`);
  assert.deepEqual(
    [again.seed, again.tags.Red, again.comments, again.marks, again.timeLeft.red, again.ending],
    [2n ** 64n - 1n, "Zoë", { 1: "in" }, { 1: "!" }, 58.5, "resignation"],
  );
  assert.equal(sm.Game.parse(`${game.public()}`).seed, null);
  game.goTo(0);
  assert.deepEqual([game.undoneMoves, game.redo(), game.history[1][0]], [["Sa1"], "Sa1", "Sa1"]);
});

test("errors name their kind and their cause", async () => {
  const engine = new sm.Engine();
  for (const [name, words, call] of [
    ["InvalidPositionError", /unknown game "chess"/, () => new sm.Position("chess")],
    ["IllegalMoveError", /d4/, () => opened.play("d4")],
    ["InvalidMoveError", /zz/, () => opened.play("zz")],
    ["ArgumentTypeError", /move must be a string, not number/, () => opened.play(4)],
    ["InvalidArgumentError", /unknown option sede/, () => sm.trails({ sede: 1 })],
    ["InvalidArgumentError", /seed must be a whole number/, () => sm.trails({ seed: 2 ** 60 })],
    ["InvalidArgumentError", /level must be from 1 to 10/, () => new sm.Engine({ level: 11 })],
    ["InvalidArgumentError", /level/, () => new sm.Session("trails", { level: 0 })],
    ["InvalidArgumentError", /time/, () => engine.search(opened, { time: Number.NaN })],
    ["InvalidStateError", /roll/, () => engine.search(sm.cardmaze())],
    ["ArgumentTypeError", /must be a Position/, () => engine.search(`${opened}`)],
    ["ArgumentTypeError", /must be a Position/, () => new sm.Game(null)],
    ["ArgumentTypeError", /must be a Game/, () => sm.review(opened)],
    ["InvalidRecordError", /line 2/, () => sm.Game.parse(`[Start "${small}"]\nz9 *`)],
  ]) {
    const isRight = (it) =>
      it instanceof StalemazeError && it.name === name && words.test(it.message);
    await assert.rejects(async () => call(), isRight, `${call}`);
  }
  assert.equal(opened.refusal((await engine.search(opened, { nodes: 10 })).move), null);
});

test("a search can be stopped, dropped and closed", async () => {
  const [engine, endless] = [new sm.Engine(), { nodes: Infinity }];
  const both = [
    engine.search(opened, { ...endless, progress: () => engine.stop() }),
    engine.search(opened, endless),
  ];
  for (const { move } of await Promise.all(both)) assert.equal(opened.refusal(move), null);

  const control = new AbortController();
  const options = { ...endless, signal: control.signal, progress: () => control.abort() };
  await assert.rejects(engine.search(opened, options), { name: "AbortError" });
  assert.equal((await engine.analyse(opened, { count: 4, nodes: 500 })).length, 4);

  const cut = assert.rejects(engine.search(opened, endless), { name: "AbortError" });
  await Promise.all([engine.close(), cut]);
  await assert.rejects(engine.search(opened), /closed/);
});

test("every move is solved as it is natively", async () => {
  const engine = new sm.Engine();
  const moves = await engine.solveMoves(small);
  assert.deepEqual(Object.fromEntries(moves.map((it) => [it.move, it.value])), native.solved);
  const { proven, value } = await engine.solve(small);
  assert.deepEqual([proven, value], [true, moves[0].value]);
});

test("puzzles are the native ones, and a session poses them", async () => {
  const found = await sm.puzzles({ count: 2, seed: 1, difficulty: 2, width: 6 });
  assert.deepEqual(
    found.map((it) => it.line),
    native.puzzles,
  );
  const session = new sm.Session(found[0].game, { puzzle: true });
  session.enter(found[0].move);
  await session.wait();
  assert.match(session.view.prompt, /keeps the win|Solved/);
});

test("no number of panics harms the instance", async () => {
  const inside = (file) => import(new URL(file, import.meta.resolve("stalemaze")));
  const [{ guard }, { provokePanic }] = [
    await inside("errors.js"),
    await inside("native/stalemaze.js"),
  ];
  const game = new sm.Game(opened);
  // Enough to use up the stack, if each left its frames there.
  for (let count = 0; count < 60_000; count++) {
    assert.throws(() => guard(provokePanic), { name: "InternalError", message: /provoked/ });
  }
  game.play("e6");
  assert.deepEqual(game.moves, ["e6"]);
});

test("a session plays, refuses, hints, reviews and is stored", async () => {
  const session = new sm.Session("trails", { width: 5, height: 5, walls: 0, level: 3, clock: 600 });
  const shown = new Set();
  session.subscribe((view) => shown.add(view.shown));
  session.click("c3");
  await session.wait();
  assert.deepEqual([[...shown], session.view.earlierGames], [[1, 2, 3], 0]);
  assert.equal(session.enter("c3"), false);
  assert.notEqual(session.view.message, "");
  assert.deepEqual(sm.Session.restore(session.store()).game.moves, session.game.moves);
  while (!session.view.result) {
    session.hint();
    await session.wait();
    assert.ok(session.enter(session.view.hint.move));
    await session.wait();
  }
  session.review();
  await session.wait();
  assert.match(session.view.totals, /Lost by moves: Red 0\.\d\d/);
  session.deal({ game: "cardmaze", mayStop: true, die: 4 });
  await session.wait();
  assert.ok(session.view.can.pass && session.view.can.previousGame);
  await session.close();
  assert.throws(() => session.undo(), /closed/);
});
