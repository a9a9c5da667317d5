// What only Cardmaze needs: a legend of the cards, and the rolls and cards of a real table.

/** @import { Send, View } from "./dom.js" */
import { changeTest, create, fill, part } from "./dom.js";

export const CHOICES = `<div data-part="choices" role="group" aria-label="What has come"></div>`;
export const LEGEND = `<div data-part="legend" role="group" aria-label="What the cards mean"></div>`;
export const CORRECTION = `
<details data-part="correction">
  <summary>Correct a roll or a card</summary>
  <form class="smz-form">
    <label class="smz-full">What was entered <select data-part="outcome"></select></label>
    <input data-part="corrected" aria-label="What really came" placeholder="4, or clock north">
    <button data-part="correct">Correct</button>
  </form>
</details>`;

const CARD_MEANINGS = {
  "card-Bn": "Butterfly: leave one square the way it faces.",
  "card-Ke": "Kangaroo: leap two squares the way it faces.",
  "card-Cn": "Clown: leave one square forwards or backwards.",
  "card-Ln": "Clock: leave one square the way of either hand.",
  "card-Nn": "Napoleon: leave one square forwards or to either side.",
  "card-Tx": "Train crossing: wait, and then leave one square any way.",
};

/**
 * @param {HTMLElement} root
 * @param {(name: string) => string} sprite
 * @param {Send} send
 * @param {(words: string) => void} describe
 */
export function createCards(root, sprite, send, describe) {
  /** @type {(name: string, words: string, onclick: (event: MouseEvent) => void) => HTMLElement} */
  const pictured = (name, words, onclick) =>
    create("button", { name, innerHTML: sprite(name), title: words, ariaLabel: words, onclick });
  const legend = Object.entries(CARD_MEANINGS).map(([name, words]) =>
    pictured(name, words, () => describe(words)),
  );
  part(root, "legend").append(...legend);

  const outcome = part(root, "outcome", HTMLSelectElement);
  const corrected = part(root, "corrected", HTMLInputElement);
  outcome.form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    const command = { ply: Number(outcome.value), text: corrected.value };
    if (await send({ action: "correct", ...command })) corrected.value = "";
  });
  const [hasNewChoices, hasNewOutcomes] = [changeTest(), changeTest()];

  /** @param {View["choices"][number]} choice */
  const choiceButton = ({ move, name, sprite }) =>
    // After a card, the dice may come to lie under the second half of a double click.
    pictured(sprite, name, (event) => event.detail < 2 && send({ action: "enter", text: move }));

  return {
    /** @param {View} view */
    show(view) {
      part(root, "legend").hidden = view.game !== "cardmaze" || view.choices.length > 0;
      part(root, "correction").hidden = !view.can.correct;
      if (hasNewChoices(view.choices)) {
        part(root, "choices").replaceChildren(...view.choices.map(choiceButton));
      }
      if (hasNewOutcomes(view.outcomes)) {
        fill(
          outcome,
          view.outcomes.map((it) => [`${it.ply}`, it.words]),
        );
      }
    },
  };
}
