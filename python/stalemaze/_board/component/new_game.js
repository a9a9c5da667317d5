// The form for a new game. Its variants and options come from the engine's menu.

/** @import { Menu, Send, View } from "./dom.js" */
import { capital, choose, create, fill, LEVEL_OPTIONS, part, SEAT_OPTIONS } from "./dom.js";

export const NEW_GAME = `
<dialog data-part="dialog" aria-label="New game">
  <form class="smz-form" novalidate>
    <h2 class="smz-full">New game</h2>
    <label>Game <select name="game"></select></label>
    <label>Level <select name="level">${LEVEL_OPTIONS}</select></label>
    <label class="smz-full">Variant <select name="variant"></select></label>
    <label>Red, who begins <select name="red">${SEAT_OPTIONS}</select></label>
    <label>Blue <select name="blue">${SEAT_OPTIONS}</select></label>
    <label class="smz-full">Clock <select name="clock">
      <option value="">None</option>
      <option value="60+1">1 minute, and 1 second a move</option>
      <option value="180+2">3 minutes, and 2 seconds a move</option>
      <option value="600+5">10 minutes, and 5 seconds a move</option>
      <option value="1800+10">30 minutes, and 10 seconds a move</option>
    </select></label>
    <details class="smz-full">
      <summary data-part="more">Board and rules</summary>
      <div class="smz-form">
        <div data-part="options"></div>
        <label class="smz-full" data-part="dice">Dice <select name="dice">
          <option value="seeded">Rolled for you</option>
          <option value="outside">Rolled at a real table</option>
        </select></label>
      </div>
    </details>
    <p class="smz-full" data-part="refusal" role="alert"></p>
    <button type="button" data-part="cancel">Cancel</button>
    <button class="smz-primary" data-part="deal">Start</button>
  </form>
</dialog>`;

/**
 * @param {Menu["settings"][number]} setting
 * @param {string} value
 */
function optionField({ name, label, help, isFlag }, value) {
  const text = capital(label);
  if (!isFlag) {
    const field = create("input", { name, value, inputMode: "numeric" });
    return create("label", { title: capital(help) }, text, field);
  }
  const box = create("input", { name, type: "checkbox", checked: value === "true" });
  return create("label", { className: "smz-full smz-check", title: capital(help) }, box, text);
}

/**
 * @param {HTMLElement} root
 * @param {Menu} menu
 * @param {Send} send
 * @param {() => View} currentView
 * @param {() => void} dealt
 */
export function createNewGame(root, menu, send, currentView, dealt) {
  const dialog = part(root, "dialog", HTMLDialogElement);
  const form = /** @type {HTMLFormElement} */ (dialog.firstElementChild);
  const field = (/** @type {string} */ name) =>
    /** @type {HTMLSelectElement} */ (form.elements.namedItem(name));
  const [game, variant] = [field("game"), field("variant")];
  const games = [...new Set(menu.variants.map((it) => it.game))];
  const variants = () => menu.variants.filter((it) => it.game === game.value);
  fill(
    game,
    games.map((it) => [it, capital(it)]),
  );

  /** The game on the board keeps its variant and options; the other begins with its defaults. */
  function offerGame() {
    const view = currentView();
    const usual = variants().find((it) => it.isDefault);
    const isAlike = view.game === game.value && !view.puzzle;
    fill(
      variant,
      variants().map((it) => [it.name, `${it.name}: ${it.description}`]),
    );
    choose(variant, (isAlike ? view.variant : usual?.name) ?? "", `As now: ${view.description}`);
    const options = isAlike ? view.options : usual?.options;
    const settings = menu.settings.filter((it) => it.game === game.value);
    const fields = settings.map((it) => optionField(it, options?.[it.name] ?? ""));
    part(root, "options").replaceChildren(...fields);
    part(root, "dice").hidden = game.value !== "cardmaze";
    field("dice").value = isAlike && view.outsideDice ? "outside" : "seeded";
  }

  /** A variant sets just those options in which the variants differ. */
  function takeVariant() {
    const { options } = variants().find((it) => it.name === variant.value) ?? currentView();
    for (const [name, value] of Object.entries(options)) {
      if (variants().some((it) => it.options[name] !== value)) field(name).value = value;
    }
  }

  game.onchange = offerGame;
  variant.onchange = takeVariant;
  field("dice").onchange = () => {
    if (field("dice").value === "outside") field("red").value = field("blue").value = "human";
  };
  part(root, "cancel").onclick = () => dialog.close();
  form.onsubmit = async (event) => {
    event.preventDefault();
    const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
    const text = (/** @type {HTMLInputElement} */ it) =>
      it.type === "checkbox" ? `${it.checked}` : it.value.trim();
    const settings = Object.fromEntries(fields.map((it) => [it.name, text(it)]));
    if (await send({ action: "deal", settings })) {
      dialog.close();
      dealt();
    } else {
      part(root, "refusal").textContent = capital(currentView().message);
    }
  };

  return (/** @type {string} */ name = currentView().game) => {
    const { red, blue, level, clock } = currentView().settings;
    for (const [setting, value] of Object.entries({ red, blue, level, clock })) {
      choose(field(setting), `${value ?? ""}`);
    }
    game.value = name;
    offerGame();
    part(root, "refusal").textContent = "";
    dialog.showModal();
    part(root, "deal").focus({ preventScroll: true });
  };
}
