// The two clocks. A view tells their times once, and the running one is counted down here.

/** @import { View } from "./dom.js" */
import { part, setText } from "./dom.js";

export const CLOCKS = `
<div class="smz-clocks" data-part="clocks" hidden>
  <span data-part="redClock" role="timer" aria-label="Red's clock"></span>
  <span data-part="blueClock" role="timer" aria-label="Blue's clock"></span>
</div>`;

const CLOCK_STEP_MS = 100;

/** @param {number} seconds */
function clockFace(seconds) {
  if (seconds < 10) return `0:0${(Math.floor(10 * seconds) / 10).toFixed(1)}`;
  return `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;
}

/** @param {HTMLElement} root */
export function createClocks(root) {
  /** @type {ReturnType<typeof setInterval> | undefined} */
  let timer;
  /** @type {View | undefined} */
  let shown;
  return {
    stop: () => clearInterval(timer),
    /** @param {View} view */
    show(view) {
      if (view === shown) return;
      shown = view;
      const since = performance.now();
      function draw() {
        for (const [index, side] of ["red", "blue"].entries()) {
          const face = part(root, `${side}Clock`);
          const spent = view.running === side ? (performance.now() - since) / 1000 : 0;
          setText(face, clockFace(Math.max((view.clocks?.[index] ?? 0) - spent, 0)));
          face.classList.toggle("smz-running", view.running === side);
        }
      }
      part(root, "clocks").hidden = !view.clocks;
      clearInterval(timer);
      draw();
      if (view.running) timer = setInterval(draw, CLOCK_STEP_MS);
    },
  };
}
