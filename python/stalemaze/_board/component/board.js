// The board of both the notebook and the web page. It knows no rules: it draws a Session's view
// and sends it commands. Only pictures are markup; all other text is set as text.

/** @import { Command, Menu, View } from "./dom.js" */
import { CHOICES, CORRECTION, createCards, LEGEND } from "./cards.js";
import { CLOCKS, createClocks } from "./clocks.js";
import { capital, changeTest, create, enable, onPress, part, setText } from "./dom.js";
import { createNewGame, NEW_GAME } from "./new_game.js";
import { createPicture } from "./picture.js";
import { createPuzzles, PUZZLES } from "./puzzles.js";
import { createSettings, SETTINGS } from "./settings.js";
import { createTimeline, TIMELINE } from "./timeline.js";

const LAYOUT = `
<div class="smz-layout">
  <div class="smz-head"><p data-part="standing" role="status"></p>${CLOCKS}</div>
  <div data-part="picture" role="group" aria-label="The board. Arrow keys go from square to square."></div>
  <div class="smz-side">
    <div class="smz-buttons">
      <button data-part="undo">Undo</button>
      <button data-part="redo">Redo</button>
      <button data-part="hint">Hint</button>
      <button data-part="pass" class="smz-primary">Pass</button>
      <button data-part="review">Review</button>
      <button data-part="pause">Pause</button>
      <button data-part="draw">Draw</button>
      <button data-part="resign">Resign</button>
    </div>
    <input data-part="typed" aria-label="Move" maxlength="40" placeholder="Click the board, or type a move"
           autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="go">
    <div class="smz-review">${TIMELINE}</div>
    <div class="smz-notes">
      <div role="status">
        <p data-part="connection"></p>
        <p data-part="message"></p>
        <p data-part="prompt"></p>
        <p data-part="news"></p>
        <p data-part="verdict"></p>
        <p data-part="comment"></p>
      </div>
      <p data-part="activity"></p>
      ${CHOICES}
      <p data-part="tip"></p>
      <div class="smz-offers">
        <button data-part="tryBetter" class="smz-primary">Try the better move</button>
        <button data-part="playFromHere">Play from here</button>
        <button data-part="nextPuzzle">Next puzzle</button>
      </div>
    </div>
    <div class="smz-about"><p data-part="about" aria-live="polite"></p>${LEGEND}</div>
    <div class="smz-more">
      <div class="smz-form">
        <button data-part="new">New game</button>
        <button data-part="previous">Previous game</button>
      </div>
      ${CORRECTION}
      ${SETTINGS}
      ${PUZZLES}
      <details><summary data-part="help">Rules</summary><div data-part="rules"></div></details>
    </div>
  </div>
</div>
${NEW_GAME}`;

const SENTENCES = /** @type {const} */ ([
  "standing",
  "prompt",
  "activity",
  "news",
  "verdict",
  "comment",
  "score",
  "totals",
]);
const MOVES_WITH_A_TIP = 8;
const PLAIN_BUTTONS = /** @type {const} */ (["undo", "redo", "hint", "review", "draw", "resign"]);

/**
 * The goal and how to click, from the rules, while a game is young.
 * @param {View} view
 */
function tipFor({ rules, moves, toMove, puzzle, evaluating, outsideDice }) {
  if (moves >= MOVES_WITH_A_TIP || !toMove || puzzle || evaluating || outsideDice) return "";
  return [rules[0], rules.find((it) => it.startsWith("Click"))].join("\n");
}

/**
 * @typedef {object} Host
 * @property {Menu} menu
 * @property {import("./puzzles.js").Puzzle[]} puzzles
 * @property {(name: string) => string} sprite The SVG of a card or a die.
 * @property {(command: Command) => boolean | Promise<boolean>} send Tells whether the command was
 *   accepted, once the board has been shown the view that follows it.
 */

/**
 * @param {Host} host
 * @param {View} view The first to show.
 */
export function createBoard(host, view) {
  const root = create("div", { className: "smz-board", innerHTML: LAYOUT });
  const typed = part(root, "typed", HTMLInputElement);
  const hasNewRules = changeTest();
  let unanswered = 0;

  /** @param {Command} command */
  async function send(command) {
    unanswered += 1;
    try {
      return await host.send(command);
    } finally {
      unanswered -= 1;
      show(view);
    }
  }
  const describe = (/** @type {string} */ words) => setText(part(root, "about"), words);
  const isNewAbout = changeTest();
  const picture = createPicture(root, part(root, "picture"), send, (words) => {
    if (isNewAbout(words)) describe(view.game === "cardmaze" ? words : "");
  });
  const [timeline, settings] = [createTimeline(root, send), createSettings(root, send)];
  const [cards, clocks] = [createCards(root, host.sprite, send, describe), createClocks(root)];
  const puzzles = createPuzzles(root, host.puzzles, send, picture.focus);
  const offerNewGame = createNewGame(root, host.menu, send, () => view, picture.focus);

  for (const action of PLAIN_BUTTONS) onPress(part(root, action), () => send({ action }));
  onPress(part(root, "pass"), () => send({ action: view.can.roll ? "roll" : "pass" }));
  onPress(part(root, "pause"), () => send({ action: "pause", on: !view.paused }));
  onPress(part(root, "new"), () => offerNewGame());
  onPress(part(root, "previous"), () => send({ action: "previous_game" }));
  // These two vanish once they are pressed.
  onPress(part(root, "tryBetter"), () => send({ action: "try_better" }).then(picture.focus));
  onPress(part(root, "playFromHere"), () => send({ action: "play_from_here" }).then(picture.focus));

  async function enterTyped() {
    const text = typed.value;
    typed.value = "";
    // A refused move comes back to be mended, unless the next has been begun.
    if (!(await send({ action: "enter", text, version: view.version }))) typed.value ||= text;
  }
  root.onkeydown = (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || target.closest("dialog")) return;
    if (event.key === "Escape") {
      send({ action: "click", spot: null });
    } else if (event.key === "Enter" && !event.shiftKey && target === typed && typed.value.trim()) {
      enterTyped();
    } else if (/^\w$/.test(event.key) && !target.matches("select, input:not([type])")) {
      // Typing anywhere on the board begins a move.
      typed.value = "";
      typed.focus({ preventScroll: true });
    }
  };

  function showButtons() {
    const { can } = view;
    for (const name of PLAIN_BUTTONS) enable(part(root, name), can[name]);
    enable(part(root, "pass"), can.pass || can.roll);
    enable(part(root, "pause"), view.paused || !view.result);
    enable(part(root, "previous"), can.previousGame);
    setText(part(root, "pass"), can.roll ? "Roll" : "Pass");
    setText(part(root, "pause"), view.paused ? "Go on" : "Pause");
    part(root, "pause").classList.toggle("smz-primary", view.paused);
    part(root, "review").classList.toggle("smz-primary", Boolean(view.result && !view.puzzle));
    part(root, "tryBetter").hidden = !can.tryBetter;
    part(root, "playFromHere").hidden = !can.playFromHere;
  }

  /** @param {View} next */
  function show(next) {
    view = next;
    for (const name of SENTENCES) setText(part(root, name), view[name]);
    // A refusal may begin with a square or a move, which must stay as it is.
    const { message } = view;
    setText(part(root, "message"), /^[a-z]+[ :]/.test(message) ? capital(message) : message);
    setText(part(root, "tip"), tipFor(view));
    if (hasNewRules(view.rules)) {
      part(root, "rules").replaceChildren(...view.rules.map((text) => create("p", {}, text)));
    }
    showButtons();
    for (const piece of [picture, cards, clocks, puzzles]) piece.show(view);
    timeline.show(view, unanswered === 0);
    // Until its command is answered, a control shows what the person chose.
    if (unanswered === 0) settings.show(view);
    const { game, position, shown, busy, dealing, toMove, selected } = view;
    Object.assign(root.dataset, { game, position, shown, busy, dealing });
    Object.assign(root.dataset, { toMove: toMove ?? "", selected: selected ?? "" });
  }
  show(view);

  return {
    root,
    show,
    offerNewGame,
    posePuzzle: puzzles.pose,
    focus: picture.focus,
    /** Says what stands between the board and its session. @param {string} words */
    setConnection: (words) => setText(part(root, "connection"), words),
    close: clocks.stop,
  };
}
