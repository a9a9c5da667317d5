// Moves the pieces of a new picture in from where the last ply took them.

/** @import { View } from "./dom.js" */

const MOVE_MS = 260;

/** @param {SVGUseElement} drawing */
function placeOf(drawing) {
  const [, x, y] = /translate\((\S+) (\S+)\)/.exec(drawing.getAttribute("transform") ?? "") ?? [];
  return new DOMPoint(Number(x), Number(y));
}

/**
 * A drawing has a transform of its own, so a group around it is what moves.
 * @param {SVGUseElement | undefined} drawing
 * @param {Keyframe} from
 * @param {KeyframeAnimationOptions} timing
 */
function bringIn(drawing, from, timing = {}) {
  if (!drawing) return;
  const group = document.createElementNS("http://www.w3.org/2000/svg", "g");
  const { x, y } = placeOf(drawing);
  group.style.transformOrigin = `${x}px ${y}px`;
  drawing.replaceWith(group);
  group.append(drawing);
  const usual = { duration: MOVE_MS, easing: "ease-in-out" };
  group.animate([{ ...from, offset: 0 }], { ...usual, fill: "backwards", ...timing });
}

/**
 * @param {SVGSVGElement} picture The position after the plies.
 * @param {Map<string, DOMRect>} boxes Where each spot lies in it.
 * @param {View["plies"]} plies
 */
export function animate(picture, boxes, plies) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const drawings = [...picture.querySelectorAll("use")].filter((it) => !it.closest("defs"));
  /** @type {(spot: string | null, name: string) => SVGUseElement[]} */
  const drawnOn = (spot, name) =>
    drawings.filter((it) => {
      const [box, { x, y }] = [boxes.get(spot ?? ""), placeOf(it)];
      const isThere = box && x > box.left && x < box.right && y > box.top && y < box.bottom;
      return isThere && new RegExp(`^#smz-${name}$`).test(it.href.baseVal);
    });

  for (const { kind, player, from, to, filled, card } of plies) {
    const [token, start] = [drawnOn(to, player).at(-1), boxes.get(from ?? "")];
    if (token && !start) {
      bringIn(token, { transform: "scale(1.6)", opacity: 0 });
    } else if (token && start && from !== to) {
      const { x, y } = placeOf(token);
      const [right, down] = [start.x + start.width / 2 - x, start.y + start.height / 2 - y];
      bringIn(token, { transform: `translate(${right}px, ${down}px)` });
      bringIn(drawnOn(to, "halo")[0], { opacity: 0 }, { delay: MOVE_MS / 2 });
    }
    for (const [index, square] of filled.entries()) {
      const timing = { delay: (MOVE_MS * (index + 0.5)) / filled.length, duration: MOVE_MS / 2 };
      bringIn(drawnOn(square, `${player}-ball`)[0], { transform: "scale(0)" }, timing);
    }
    if (card && kind !== "show") {
      const transform = from === to ? "rotate(-90deg)" : "scaleX(0)";
      bringIn(drawnOn(card, "([A-Z].|unseen)")[0], { transform });
    }
    for (const pip of kind === "roll" ? picture.querySelectorAll(".smz-pip") : []) {
      pip.animate({ opacity: [0, 0, 1] }, 2 * MOVE_MS);
    }
  }
}
