// A user's program, which is checked against the package's types and run under Vite.

import { load, type SearchResult, type View } from "stalemaze";

async function run() {
  const sm = await load();
  const position = sm.trails({ variant: "3-2", seed: 7 }).play("d4");
  const engine = new sm.Engine({ level: 10 });
  const best: SearchResult = await engine.search(position, { nodes: 20000 });
  const stopped = await engine.search(position, { nodes: Infinity, progress: () => engine.stop() });
  await engine.close();

  const session = new sm.Session("cardmaze", { level: 3, red: "engine", blue: "human" });
  await session.wait();
  const view: View = session.view;
  // @ts-expect-error: the types are real ones.
  view.can.fly;
  return [best.move, best.nodes, position.refusal(stopped.move), view.toMove, crossOriginIsolated];
}

Object.assign(window, { outcome: run() });
