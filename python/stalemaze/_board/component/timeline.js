// The slider through the game, the plot of Red's expected score, and the marked moves.

/** @import { Send, View } from "./dom.js" */
import { changeTest, create, enable, onPress, part, setText } from "./dom.js";

export const TIMELINE = `
<div class="smz-timeline">
  <button data-part="back" aria-label="One move back">‹</button>
  <input data-part="slider" type="range" min="0" max="0" aria-label="Move shown">
  <button data-part="forward" aria-label="One move on">›</button>
  <span data-part="count"></span>
</div>
<div class="smz-analysis" data-part="analysis" hidden>
  <svg data-part="plot" viewBox="0 -1.05 1 2.1" preserveAspectRatio="none" role="img"
       aria-label="Red's expected score, move by move">
    <path data-part="redLead" fill="#e5383b"/>
    <path data-part="blueLead" fill="#3f82ff"/>
    <path d="M0 0H1" stroke="#9aa3c7"/>
    <path data-part="cursor" stroke="#ffc83d" stroke-width="2"/>
  </svg>
  <div data-part="marks" role="group" aria-label="Marked moves"></div>
  <p><span data-part="score"></span> <span data-part="totals"></span></p>
</div>`;

/**
 * @param {HTMLElement} root
 * @param {Send} send
 */
export function createTimeline(root, send) {
  const slider = part(root, "slider", HTMLInputElement);
  const [plot, marks] = [part(root, "plot"), part(root, "marks")];
  const hasNewMarks = changeTest();

  /** @param {number} moves */
  function seek(moves) {
    slider.valueAsNumber = moves;
    send({ action: "seek", moves: slider.valueAsNumber });
  }
  slider.oninput = () => seek(slider.valueAsNumber);
  onPress(part(root, "back"), () => seek(slider.valueAsNumber - 1));
  onPress(part(root, "forward"), () => seek(slider.valueAsNumber + 1));
  plot.onclick = (event) => {
    const { left, width } = plot.getBoundingClientRect();
    seek(Math.round(((event.clientX - left) / width) * Number(slider.max)));
  };

  /** @param {View} view */
  function drawPlot(view) {
    const x = (/** @type {number} */ index) => index / Math.max(view.moves, 1);
    const known = view.values.flatMap((value, index) => (value === null ? [] : { index, value }));
    /** @param {typeof Math.max} clamp */
    function area(clamp) {
      const lines = known.map(({ index, value }) => `L${x(index)} ${-clamp(value, 0)}`);
      return known[0] ? `M${x(known[0].index)} 0${lines.join("")}V0z` : "";
    }
    part(root, "redLead").setAttribute("d", area(Math.max));
    part(root, "blueLead").setAttribute("d", area(Math.min));
    part(root, "cursor").setAttribute("d", `M${x(view.shown)} -2V2`);
  }

  /** @param {View["marks"][number]} marked */
  const markButton = ({ number, move, mark }) =>
    create("button", { value: mark, onclick: () => seek(number) }, `${number}. ${move}${mark}`);

  return {
    /**
     * @param {View} view
     * @param {boolean} isSettled
     */
    show(view, isSettled) {
      slider.max = `${view.moves}`;
      if (isSettled) slider.valueAsNumber = view.shown;
      enable(part(root, "back"), view.shown > 0);
      enable(part(root, "forward"), view.shown < view.moves);
      setText(part(root, "count"), `${view.shown} / ${view.moves}`);
      part(root, "analysis").hidden = !view.evaluating;
      drawPlot(view);
      if (hasNewMarks(view.marks)) marks.replaceChildren(...view.marks.map(markButton));
      for (const [index, button] of [...marks.children].entries()) {
        button.ariaCurrent = view.marks[index]?.number === view.shown ? "true" : null;
      }
    },
  };
}
