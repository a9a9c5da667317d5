// The first screen.

import type { GameName, Stalemaze } from "../dist/index.js";

/** Each game some moves in, for its picture. */
const SAMPLES = {
  trails:
    "trails ...x..../.bbb..../.b.bB.x./.b.rr.../..r.r.../.xrrrR../....x.../.x...... r long rb",
  cardmaze:
    "cardmaze BeTxBnNeBeBwNn/NnKsTxNwNnBeKn/KsNeNsKnLnLnTx/CeLnKsBnBsCnCe/LnCnCnKsBeLwLn/NsLnLeNsBnLnCn/BeNnBsNsKsTxBw - S,a1,c3,d5 S,S,e4,f6 r 2 9",
};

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
    picture.innerHTML = sm.svg(new sm.Position(SAMPLES[game]), {
      coordinates: false,
      targets: true,
    });
    crop(picture.firstElementChild as SVGSVGElement);
    picture.onclick = () => start(game, "engine");
    for (const button of card.querySelectorAll("button")) {
      button.disabled = false;
      button.onclick = () => start(game, button.dataset.start as string);
    }
  }
}
