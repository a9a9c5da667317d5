// Joins the board to the Session of an sm.Board, in the kernel.

/** @import { Command, View } from "./component/dom.js" */
import { createBoard } from "./component/board.js";
import { create } from "./component/dom.js";

/**
 * @typedef {object} Model What anywidget hands over.
 * @property {<Value>(name: string) => Value} get
 * @property {(message: object) => void} send
 * @property {(event: string, listener: (message: never) => void) => void} on
 * @property {(event: string, listener: (message: never) => void) => void} off
 */

const POLL_MS = 150;
const PATIENCE_MS = 1000;
const CONNECTION = {
  live: "",
  waiting: "Waiting for the kernel, which is busy or gone. What you click is kept for it.",
  gone: "Disconnected: run this cell again.",
};

/**
 * Requests, each of which Python answers. While the engine works or a clock runs the page keeps
 * asking for news, since some notebooks deliver nothing that a background thread sends.
 * @param {Model} model
 * @param {(state: keyof typeof CONNECTION) => void} changed
 */
function connect(model, changed) {
  const name = Math.random().toString(36).slice(2);
  /** @type {Map<string, {since: number, resolve: (accepted: boolean) => void}>} */
  const unanswered = new Map();
  const view = () => /** @type {View} */ (model.get("_view"));
  let [count, isLive] = [0, true];

  /** @param {keyof typeof CONNECTION} state */
  function setState(state) {
    isLive = state === "live";
    changed(state);
  }
  /** @type {(command: Command | null) => Promise<boolean>} */
  const ask = (command) =>
    new Promise((resolve) => {
      const id = `${name}-${count++}`;
      unanswered.set(id, { since: performance.now(), resolve });
      model.send({ id, command, serial: view().serial });
    });
  /** @param {{id: string, accepted: boolean}} answer */
  function answered({ id, accepted }) {
    unanswered.get(id)?.resolve(accepted);
    if (unanswered.delete(id)) setState("live");
  }
  const timer = setInterval(() => {
    const [oldest] = unanswered.values();
    if (isLive && !oldest && (view().busy || view().running)) ask(null);
    if (isLive && oldest && performance.now() - oldest.since > PATIENCE_MS) setState("waiting");
  }, POLL_MS);
  // Jupyter tells of a kernel's end by this event. Only an answer shows that it is there after all.
  const lost = () => setState("gone");
  model.on("msg:custom", answered);
  model.on("comm_live_update", lost);
  function close() {
    clearInterval(timer);
    model.off("msg:custom", answered);
    model.off("comm_live_update", lost);
  }
  return { ask, close };
}

/**
 * JupyterLab acts on every key whose target has not opted out, and it looks after the window has.
 * So each key is judged as it comes: plain ones are the board's, and the rest the notebook's.
 * @param {HTMLElement} root
 */
function shareKeys(root) {
  /** @param {KeyboardEvent} event */
  function judge(event) {
    const { key, target } = event;
    if (!(target instanceof Element) || !root.contains(target)) return;
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    const isNotebooks =
      key === "Escape" ? !root.dataset.selected : isShortcut || (key === "Enter" && event.shiftKey);
    const isInDialog = key === "Escape" && target.closest("dialog") !== null;
    target.toggleAttribute("data-lm-suppress-shortcuts", isInDialog || !isNotebooks);
  }
  addEventListener("keydown", judge, true);
  return () => removeEventListener("keydown", judge, true);
}

/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  /** @type {Omit<import("./component/board.js").Host, "send" | "sprite"> & {sprites: Record<string, string>}} */
  const { menu, puzzles, sprites } = model.get("_fixed");
  const link = connect(model, (state) => {
    board.root.dataset.connection = state;
    board.setConnection(CONNECTION[state]);
  });
  const sprite = (/** @type {string} */ name) => sprites[name] ?? "";
  const board = createBoard({ menu, puzzles, sprite, send: link.ask }, model.get("_view"));
  // The still picture is for when there is no board.
  const still = `.${model.get("_still_class")}`;
  const rules = `${still} { display: none } .jp-OutputArea-child:has(${still}) { display: none }`;
  el.append(board.root, create("style", {}, rules));
  const stopSharingKeys = shareKeys(board.root);
  const show = () => board.show(model.get("_view"));
  model.on("change:_view", show);
  // A saved notebook may show a board whose kernel is long gone.
  link.ask(null);
  return () => {
    model.off("change:_view", show);
    for (const end of [link.close, board.close, stopSharingKeys]) end();
  };
}

export default { render };
