// The page of sm.Board. It knows no rules: Python decides what each click means, and sends the
// picture. Only the picture is markup; all other text is set as text.

const PAGE = `
<div class="smz-layout">
  <div data-part="picture" tabindex="-1"></div>
  <div class="smz-status" role="status">
    <p data-part="standing"></p>
    <p data-part="connection"></p>
    <p data-part="message"></p>
    <p data-part="activity"></p>
    <p data-part="verdict"></p>
    <p data-part="comment"></p>
  </div>
  <div class="smz-timeline">
    <button data-part="back" aria-label="One move back">‹</button>
    <input data-part="slider" type="range" min="0" aria-label="Move shown">
    <button data-part="forward" aria-label="One move on">›</button>
    <span data-part="count"></span>
  </div>
  <div class="smz-buttons">
    <button data-part="undo">Undo</button>
    <button data-part="hint">Hint</button>
    <button data-part="pause">Pause</button>
    <button data-part="resign">Resign</button>
    <button data-part="pass" class="smz-primary">Pass</button>
    <button data-part="resume" class="smz-primary smz-wide">Play from here</button>
    <button data-part="review">Review</button>
    <input data-part="typed" class="smz-full" aria-label="Move" maxlength="40"
           placeholder="Move: click the board, or type here">
  </div>
  <div class="smz-analysis" data-part="analysis">
    <svg data-part="plot" viewBox="0 -1.05 1 2.1" preserveAspectRatio="none" role="img"
         aria-label="Red's expected score, move by move">
      <path data-part="redLead" fill="#e5383b"/>
      <path data-part="blueLead" fill="#3f82ff"/>
      <path d="M0 0H1" stroke="#9aa3c7"/>
      <path data-part="cursor" stroke="#ffc83d" stroke-width="2"/>
    </svg>
    <p><span data-part="value"></span> <span data-part="totals"></span></p>
    <div data-part="marks" aria-label="Marked moves"></div>
  </div>
  <div class="smz-settings">
    <label>Red <select data-part="red"></select></label>
    <label>Blue <select data-part="blue"></select></label>
    <label>Level <select data-part="level"></select></label>
    <label>Seconds <input data-part="time" inputmode="decimal" placeholder="by level"></label>
    <label>Game <select data-part="game"></select></label>
    <label>Variant <select data-part="variant"></select></label>
    <button data-part="deal">Deal a new game</button>
    <button data-part="previous">Previous game</button>
    <label class="smz-full smz-check"><input data-part="evaluate" type="checkbox"> Evaluation</label>
  </div>
  <details><summary>Rules</summary><div data-part="rules"></div></details>
</div>`;

const SETTINGS = ["red", "blue", "level", "time"];
const POLL_MS = 150;
const PATIENCE_MS = 1000;
const CONNECTION = {
  live: "",
  waiting: "Waiting for the kernel, which is busy or gone. What you click is kept for it.",
  gone: "Disconnected: run this cell again.",
};

const capital = (word) => word[0].toUpperCase() + word.slice(1);
const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

function fill(select, entries) {
  select.replaceChildren(...entries.map(([value, label]) => new Option(label, value)));
}

// JupyterLab's shortcuts match the focused element, so each one has to opt out by itself.
function keepKeys(root) {
  for (const control of root.querySelectorAll("button, input, select, summary, [tabindex]")) {
    control.dataset.lmSuppressShortcuts = "true";
  }
}

// A disabled button would drop the focus, and the next key would go to the notebook.
const enable = (button, enabled) => button.setAttribute("aria-disabled", !enabled);

function onPress(button, act) {
  button.onclick = () => button.getAttribute("aria-disabled") !== "true" && act();
}

// Requests, each of which Python answers. While the engine works the page keeps asking for news,
// since some notebooks deliver nothing that a background thread sends.
function connect(model, changed) {
  const name = Math.random().toString(36).slice(2);
  const link = { state: "live", ask, close, isSettled: () => unanswered.size === 0 };
  const unanswered = new Map();
  let count = 0;

  function setState(state) {
    if (link.state === state) return;
    link.state = state;
    changed();
  }
  function ask(action, args = [], more = {}) {
    const id = `${name}-${count++}`;
    unanswered.set(id, performance.now());
    model.send({ id, action, arguments: args, serial: model.get("_view").serial, ...more });
  }
  function answered({ id }) {
    if (!unanswered.delete(id)) return;
    link.state = "live";
    changed();
  }
  const timer = setInterval(() => {
    if (link.state !== "live") return;
    const [oldest] = unanswered.values();
    if (oldest === undefined && model.get("_view").busy) ask("poll");
    else if (performance.now() - oldest > PATIENCE_MS) setState("waiting");
  }, POLL_MS);
  // Jupyter tells of a kernel's end by this event. Only an answer shows that it is there after all.
  const listeners = [["msg:custom", answered], ["comm_live_update", () => setState("gone")]];
  for (const [event, listener] of listeners) model.on(event, listener);
  function close() {
    clearInterval(timer);
    for (const [event, listener] of listeners) model.off(event, listener);
  }
  return link;
}

function showAnalysis(parts, view) {
  const x = (index) => index / Math.max(view.moves, 1);
  const known = view.values.flatMap((value, index) => (value === null ? [] : [[x(index), value]]));
  const area = (clamp) =>
    known.length
      ? `M${known[0][0]} 0${known.map(([at, value]) => `L${at} ${-clamp(value, 0)}`).join("")}V0z`
      : "";
  parts.redLead.setAttribute("d", area(Math.max));
  parts.blueLead.setAttribute("d", area(Math.min));
  parts.cursor.setAttribute("d", `M${x(view.shown)} -2V2`);
  parts.analysis.hidden = !view.evaluating;
  const value = view.values[view.shown] ?? null;
  parts.value.textContent =
    value === null ? "" : `Red's expected score: ${value > 0 ? "+" : ""}${value.toFixed(2)}.`;
}

function showButtons(parts, view) {
  const isCurrent = view.shown === view.moves;
  const hasHuman = [view.red, view.blue].includes("human");
  enable(parts.back, view.shown > 0);
  enable(parts.forward, !isCurrent);
  enable(parts.resume, !isCurrent);
  enable(parts.undo, isCurrent && (view.moves > 0 || view.over || view.outside_dice));
  enable(parts.hint, view.to_move === "human" && !view.must_roll);
  enable(parts.resign, isCurrent && hasHuman && !view.over);
  enable(parts.pass, view.must_pass || view.must_roll);
  enable(parts.review, view.moves > 0 && !view.totals);
  enable(parts.previous, view.has_earlier);
  parts.pass.textContent = view.must_roll ? "Roll" : "Pass";
  parts.pause.textContent = view.paused ? "Go on" : "Pause";
  parts.pause.classList.toggle("smz-primary", view.paused);
}

function render({ model, el }) {
  const root = create("div", { className: "smz-board", innerHTML: PAGE });
  keepKeys(root);
  el.append(root);
  const parts = Object.fromEntries(
    [...root.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]));
  const current = () => model.get("_view");
  const link = connect(model, update);
  const ask = (action, ...args) => link.ask(action, args);
  // With the version, Python refuses a move that was meant for a position which has gone.
  const move = (action, ...args) => link.ask(action, args, { version: current().version });

  const menu = model.get("_menu");
  function offer(game, variant = menu[game].default) {
    parts.game.value = game;
    fill(parts.variant, menu[game].variants.map(([name, words]) => [name, `${name}: ${words}`]));
    parts.variant.value = variant;
  }
  fill(parts.game, Object.keys(menu).map((game) => [game, capital(game)]));
  fill(parts.level, Array.from({ length: 10 }, (_, index) => [index + 1, index + 1]));
  for (const seat of [parts.red, parts.blue]) fill(seat, [["human", "Human"], ["engine", "Engine"]]);

  let typingTime = false;
  parts.time.oninput = () => (typingTime = true);
  parts.time.onblur = () => (typingTime = false);
  for (const name of SETTINGS) {
    parts[name].onchange = () => {
      typingTime = false;
      ask("set", name, parts[name].value);
    };
  }
  parts.game.onchange = () => offer(parts.game.value);
  parts.evaluate.onchange = () => ask("evaluate", parts.evaluate.checked);
  for (const name of ["undo", "hint", "resign", "review"]) onPress(parts[name], () => ask(name));
  onPress(parts.deal, () => ask("deal", parts.game.value, parts.variant.value));
  onPress(parts.previous, () => ask("back"));
  onPress(parts.pause, () => ask("pause", !current().paused));
  onPress(parts.resume, () => ask("play_from_here"));
  onPress(parts.pass, () => (current().must_roll ? move("roll") : move("play", "pass")));

  // A browser may lose the release of a press whose target has gone, so a new picture waits for it.
  let press = null;
  parts.picture.onpointerdown = (event) => {
    if (event.button !== 0) return;
    // Just after a new picture, Firefox gives a touch the container as its target.
    const pressed = root.getRootNode().elementFromPoint(event.clientX, event.clientY);
    press = { spot: pressed?.dataset.spot ?? null, version: current().version };
    parts.picture.setPointerCapture(event.pointerId);
  };
  const release = (event) => {
    if (press && event.type === "pointerup") link.ask("click", [press.spot], { version: press.version });
    press = null;
    // After the touch's own last event, which has the same target.
    setTimeout(update);
  };
  for (const end of ["pointerup", "pointercancel", "contextmenu"]) parts.picture.addEventListener(end, release);
  root.onkeydown = (event) => {
    const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
    if (event.key === "Escape") {
      ask("click", null);
    } else if (event.key === "Enter" && event.target === parts.time) {
      // In JupyterLab under Chromium, Enter brings no change event.
      parts.time.onchange();
    } else if (event.key === "Enter" && event.target === parts.typed && parts.typed.value.trim()) {
      move("play", parts.typed.value);
      parts.typed.value = "";
    } else if (isPlain && /^\w$/.test(event.key) && !event.target.matches("select, [inputmode]")) {
      // Typing anywhere on the board begins a move.
      parts.typed.focus();
    }
  };

  function seek(moves) {
    parts.slider.value = moves;
    ask("seek", Number(parts.slider.value));
  }
  parts.slider.oninput = () => seek(parts.slider.value);
  onPress(parts.back, () => seek(Number(parts.slider.value) - 1));
  onPress(parts.forward, () => seek(Number(parts.slider.value) + 1));
  parts.plot.onclick = (event) => {
    const { left, width } = parts.plot.getBoundingClientRect();
    seek(Math.round(((event.clientX - left) / width) * current().moves));
  };
  const markButton = ([number, played, mark]) =>
    create("button", { textContent: `${number}. ${played}${mark}`, value: mark, onclick: () => seek(number) });

  let last = {};
  function update() {
    const view = current();
    if (!view.picture || press) return;
    const changed = (...names) => names.some((name) => `${view[name]}` !== `${last[name]}`);
    if (changed("picture")) {
      parts.picture.innerHTML = view.picture;
      const [width, height] = ["width", "height"].map((it) => parts.picture.firstChild.getAttribute(it));
      root.style.setProperty("--smz-width", `${width}px`);
      root.style.setProperty("--smz-aspect", width / height);
    }
    if (changed("game", "variant")) offer(view.game, view.variant);
    if (changed("rules")) {
      parts.rules.replaceChildren(...view.rules.map((textContent) => create("p", { textContent })));
    }
    if (changed("marks")) {
      parts.marks.replaceChildren(...view.marks.map(markButton));
      keepKeys(parts.marks);
    }
    for (const name of ["standing", "message", "activity", "verdict", "comment", "totals"]) {
      parts[name].textContent = view[name];
    }
    parts.connection.textContent = CONNECTION[link.state];
    parts.count.textContent = `${view.shown} / ${view.moves}`;
    parts.slider.max = view.moves;
    // Until its request is answered, a control shows what the user chose.
    if (link.isSettled()) {
      for (const name of SETTINGS.filter((it) => it !== "time" || !typingTime)) {
        const value = `${view[name] ?? ""}`;
        if (parts[name].value !== value) parts[name].value = value;
      }
      parts.evaluate.checked = view.evaluating;
      parts.slider.value = view.shown;
    }
    showButtons(parts, view);
    showAnalysis(parts, view);
    Object.assign(root.dataset, {
      toMove: view.to_move ?? "",
      position: view.position,
      shown: view.shown,
      connection: link.state,
      evaluating: view.evaluating,
    });
    last = view;
  }
  model.on("change:_view", update);
  update();
  // A saved notebook may show a board whose kernel is long gone.
  ask("poll");
  return () => {
    link.close();
    model.off("change:_view", update);
  };
}

export default { render };
