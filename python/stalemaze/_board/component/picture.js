// The Session's picture, with a labelled button over each square and area. The buttons outlive
// the pictures, so that neither a press nor the focus is lost to a redraw.

/** @import { Send, View } from "./dom.js" */
import { animate } from "./animation.js";
import { changeTest, create } from "./dom.js";

const LONGEST_DOUBLE_CLICK_MS = 1000;
/** @type {Record<string, [number, number]>} */
const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {SVGSVGElement} picture */
function takeSpots(picture) {
  /** @type {Map<string, DOMRect>} */
  const boxes = new Map();
  for (const shape of picture.querySelectorAll("[data-spot]")) {
    const numbers = ["x", "y", "width", "height"].map((it) => Number(shape.getAttribute(it)));
    boxes.set(shape.getAttribute("data-spot") ?? "", new DOMRect(...numbers));
    shape.remove();
  }
  return boxes;
}

/**
 * The nearest spot that lies that way from `from`.
 * @param {Map<string, DOMRect>} boxes
 * @param {string} from
 * @param {[number, number]} way
 */
function neighbour(boxes, from, [right, down]) {
  const here = boxes.get(from) ?? new DOMRect();
  const [x, y] = [here.x + here.width / 2, here.y + here.height / 2];
  let [best, least] = [from, Infinity];
  for (const [spot, box] of boxes) {
    const across = Math.max(box.left - x, 0) + Math.min(box.right - x, 0);
    const along = Math.max(box.top - y, 0) + Math.min(box.bottom - y, 0);
    const ahead = across * right + along * down;
    const distance = ahead + 4 * Math.abs(across * down + along * right);
    if (ahead > 0 && distance < least) [best, least] = [spot, distance];
  }
  return best;
}

/**
 * @param {HTMLElement} root The board, whose layout follows the picture's measures.
 * @param {HTMLElement} frame
 * @param {Send} send
 * @param {(words: string) => void} describe
 */
export function createPicture(root, frame, send, describe) {
  const drawing = create("div", { ariaHidden: "true" });
  const overlay = create("div", { className: "smz-spots" });
  frame.append(drawing, overlay);
  /** @type {Map<string, HTMLButtonElement>} */
  const buttons = new Map();
  /** @type {Map<string, DOMRect>} */
  let boxes = new Map();
  const [isNewPicture, isNewShape, isNewPly] = [changeTest(), changeTest(), changeTest()];
  let [version, pressedVersion, current, isTouched] = [0, 0, "", false];

  /** Only one spot is in the tab order. @param {string} spot */
  function makeCurrent(spot) {
    current = spot;
    for (const [name, button] of buttons) button.tabIndex = name === spot ? 0 : -1;
  }
  const describeCurrent = () => describe(isTouched ? (buttons.get(current)?.title ?? "") : "");

  /** @param {DOMRect} whole */
  function layButtons(whole) {
    buttons.clear();
    for (const [spot, { x, y, width, height }] of boxes) {
      const button = create("button", { type: "button" });
      const percent = (/** @type {number} */ share) => `${100 * share}%`;
      Object.assign(button.style, {
        left: percent(x / whole.width),
        top: percent(y / whole.height),
        width: percent(width / whole.width),
        height: percent(height / whole.height),
      });
      button.dataset.spot = spot;
      button.onfocus = () => {
        isTouched = true;
        makeCurrent(spot);
        describeCurrent();
      };
      buttons.set(spot, button);
    }
    overlay.replaceChildren(...buttons.values());
    isTouched = false;
    makeCurrent(boxes.has("red-area") ? "red-area" : "a1");
  }

  // A click is meant for the position that was there when the finger went down.
  frame.onpointerdown = () => {
    pressedVersion = version;
  };
  let clickedAt = -Infinity;
  frame.onclick = (event) => {
    // A double click on a button may have put the board under its second half.
    if (event.detail > 1 && event.timeStamp > clickedAt + LONGEST_DOUBLE_CLICK_MS) return;
    clickedAt = event.timeStamp;
    const spot = /** @type {HTMLElement} */ (event.target).dataset.spot ?? null;
    // Safari gives a clicked button no focus.
    if (spot) buttons.get(spot)?.focus({ preventScroll: true });
    isTouched = true;
    send({ action: "click", spot, version: event.detail ? pressedVersion : version });
  };
  frame.onkeydown = (event) => {
    const way = ARROW_KEYS[event.key];
    if (!way || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    buttons.get(neighbour(boxes, current, way))?.focus();
  };

  /** @param {View} view */
  function draw(view) {
    drawing.innerHTML = view.picture;
    const picture = /** @type {SVGSVGElement} */ (drawing.firstElementChild);
    const [whole, width] = [picture.viewBox.baseVal, picture.width.baseVal.value];
    boxes = takeSpots(picture);
    if (isNewShape(whole.width, whole.height, view.game)) layButtons(whole);
    root.style.setProperty("--smz-width", `${width}px`);
    root.style.setProperty("--smz-aspect", `${whole.width / whole.height}`);
    root.dataset.size = view.settings.size ? "set" : width > whole.width ? "double" : "usual";
    if (isNewPly(view.plies, view.position)) animate(picture, boxes, view.plies);
  }

  return {
    focus() {
      buttons.get(current)?.focus({ preventScroll: true });
      frame.scrollIntoView({ block: "nearest" });
      isTouched = false;
      describeCurrent();
    },
    /** @param {View} view */
    show(view) {
      version = view.version;
      if (isNewPicture(view.picture, view.settings.size)) draw(view);
      for (const { spot, words } of view.spots) {
        const [button, target] = [buttons.get(spot), drawing.querySelector(`[data-to="${spot}"]`)];
        const kind = target?.getAttribute("data-kind")?.replace("_", " ");
        if (!button) continue;
        button.title = words;
        button.ariaLabel = kind ? `${words}. Legal move: ${kind}` : words;
        button.ariaPressed = view.selected === spot ? "true" : null;
      }
      describeCurrent();
    },
  };
}
