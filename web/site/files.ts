// Records as files.

import { create } from "../../python/stalemaze/_board/component/dom.js";
import type { Game, Stalemaze } from "../dist/index.js";
import { button, dismiss, notify, reasonOf } from "./notices.js";

const MAX_FILE_MB = 4;

export function download(name: string, text: string): void {
  // As plain text, some browsers would add .txt to the name.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  create("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function downloadGame(game: Game): void {
  download(`${game.start.game}-${new Date().toLocaleDateString("sv")}.smz`, `${game}`);
}

/** Hands `open` the file's game, or the one that the person picks of several. */
export async function readFile(sm: Stalemaze, file: File, open: (game: Game) => void) {
  try {
    if (file.size > MAX_FILE_MB * 2 ** 20) throw new Error(`it is over ${MAX_FILE_MB} MB`);
    const games = sm.readGames(await file.arrayBuffer());
    if (!games[0]) throw new Error("it holds no game");
    dismiss("file");
    if (games.length === 1) return open(games[0]);
    const range = { min: "1", max: `${games.length}`, value: "1", required: true };
    const number = create("input", { type: "number", ariaLabel: "Number of the game", ...range });
    const pick = () => number.reportValidity() && open(games[number.valueAsNumber - 1] as Game);
    notify("file", `${file.name} holds ${games.length} games.`, number, button("Open game", pick));
  } catch (error) {
    notify("file", `${file.name} cannot be opened: ${reasonOf(error)}.`);
  }
}
