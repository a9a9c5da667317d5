// The graded puzzles.

/** @import { Send, View } from "./dom.js" */
import { create, onPress, part } from "./dom.js";

/** @typedef {{record: string, position: string, difficulty: string}} Puzzle */

export const PUZZLES = `
<details><summary data-part="puzzles">Puzzles</summary><div data-part="grades"></div></details>`;

/**
 * @param {HTMLElement} root
 * @param {Puzzle[]} puzzles The easiest first.
 * @param {Send} send
 * @param {() => void} posed
 */
export function createPuzzles(root, puzzles, send, posed) {
  let current = -1;

  /** @param {number} index */
  async function pose(index) {
    const record = puzzles[index % puzzles.length]?.record ?? "";
    if (await send({ action: "open", record, puzzle: true })) posed();
  }
  const buttons = puzzles.map((_, index) =>
    create(
      "button",
      { ariaLabel: `Puzzle ${index + 1}`, onclick: () => pose(index) },
      `${index + 1}`,
    ),
  );
  for (const grade of new Set(puzzles.map((it) => it.difficulty))) {
    const own = buttons.filter((_, index) => puzzles[index]?.difficulty === grade);
    part(root, "grades").append(
      create("span", {}, `Difficulty ${grade}`),
      create("div", {}, ...own),
    );
  }
  onPress(part(root, "nextPuzzle"), () => pose(current + 1));

  return {
    pose,
    /** @param {View} view */
    show(view) {
      if (view.shown === 0) current = puzzles.findIndex((it) => it.position === view.position);
      part(root, "nextPuzzle").hidden = !view.puzzle;
      part(root, "nextPuzzle").classList.toggle("smz-primary", view.puzzle === "solved");
      for (const [index, button] of buttons.entries()) {
        button.classList.toggle("smz-primary", Boolean(view.puzzle) && index === current);
      }
    },
  };
}
