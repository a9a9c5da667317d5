// The settings that change at once, in the game on the board.

/** @import { Send, View } from "./dom.js" */
import { choose, LEVEL_OPTIONS, part, SEAT_OPTIONS } from "./dom.js";

export const SETTINGS = `
<details>
  <summary data-part="settings">Settings</summary>
  <div class="smz-form">
    <label>Red <select data-part="red">${SEAT_OPTIONS}</select></label>
    <label>Blue <select data-part="blue">${SEAT_OPTIONS}</select></label>
    <label>Level <select data-part="level">${LEVEL_OPTIONS}</select></label>
    <label>Seconds <input data-part="time" inputmode="decimal" placeholder="by level"></label>
    <label>Board size <select data-part="size">
      <option value="">Automatic</option>
      <option value="360">Small</option>
      <option value="520">Medium</option>
      <option value="720">Large</option>
      <option value="1000">Very large</option>
    </select></label>
    <label class="smz-check"><input data-part="evaluate" type="checkbox"> Evaluation</label>
  </div>
</details>`;

const LISTED_SETTINGS = /** @type {const} */ (["red", "blue", "level", "size"]);

/**
 * @param {HTMLElement} root
 * @param {Send} send
 */
export function createSettings(root, send) {
  const select = (/** @type {string} */ name) => part(root, name, HTMLSelectElement);
  const time = part(root, "time", HTMLInputElement);
  const evaluate = part(root, "evaluate", HTMLInputElement);
  let isTyping = false;

  function sendTime() {
    if (!isTyping) return;
    isTyping = false;
    send({ action: "set", name: "time", value: time.value });
  }
  for (const name of LISTED_SETTINGS) {
    select(name).onchange = () => send({ action: "set", name, value: select(name).value });
  }
  time.oninput = () => {
    isTyping = true;
  };
  time.onblur = sendTime;
  time.addEventListener("keydown", (event) => event.key === "Enter" && sendTime());
  evaluate.onchange = () => send({ action: "evaluate", on: evaluate.checked });

  return {
    /** @param {View} view */
    show({ settings, evaluating }) {
      for (const name of LISTED_SETTINGS) {
        const value = `${settings[name] ?? ""}`;
        if (select(name).value !== value) choose(select(name), value);
      }
      if (!isTyping) time.value = `${settings.time ?? ""}`;
      evaluate.checked = evaluating;
    },
  };
}
