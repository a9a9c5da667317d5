// The first screen.

import type { GameName, Stalemaze } from "../dist/index.js";

/** Each game some moves in, for its picture. */
function sample(sm: Stalemaze, name: GameName): string {
  const game = new sm.Game(sm[name]({ seed: 7 }), { seed: 3 });
  for (let count = 0; count < (name === "trails" ? 11 : 60); count++) {
    const moves = game.position.legalMoves();
    game.play(moves[(27 + 17 * count) % moves.length] as string);
    if (game.result) game.undo();
  }
  return sm.svg(game, { coordinates: false, targets: name === "trails" });
}

/** Crops a picture to its squares. */
function crop(picture: SVGSVGElement): void {
  const corners = ["a1", "g7", "h8"].map((it) => picture.querySelector(`[data-spot=${it}]`));
  const [first, last] = [corners[0], corners[2] ?? corners[1]] as [SVGRectElement, SVGRectElement];
  const [left, top] = [first.x.baseVal.value, last.y.baseVal.value];
  const side = last.x.baseVal.value + last.width.baseVal.value - left;
  picture.setAttribute("viewBox", `${left} ${top} ${side} ${side}`);
  picture.setAttribute("preserveAspectRatio", "xMidYMid slice");
}

/** `start` gets the game, and `engine`, `human` or `options`. */
export function showGames(sm: Stalemaze, start: (game: GameName, how: string) => void): void {
  for (const card of document.querySelectorAll<HTMLElement>("article[data-game]")) {
    const game = card.dataset.game as GameName;
    const picture = card.querySelector(".picture") as HTMLElement;
    picture.innerHTML = sample(sm, game);
    crop(picture.firstElementChild as SVGSVGElement);
    picture.onclick = () => start(game, "engine");
    for (const button of card.querySelectorAll("button")) {
      button.disabled = false;
      button.onclick = () => start(game, button.dataset.start as string);
    }
  }
}
