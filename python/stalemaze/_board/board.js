// The page of sm.Board. It knows no rules: the picture carries the legal moves, and Python
// checks whatever is sent. Only the picture is markup; all other text is set as text.

const PAGE = `
  <div class="smz-main">
    <div data-part="picture"></div>
    <div class="smz-row">
      <button data-part="back" aria-label="One move back">‹</button>
      <input data-part="slider" type="range" min="0" aria-label="Move shown">
      <button data-part="forward" aria-label="One move on">›</button>
      <span data-part="count"></span>
    </div>
    <svg data-part="plot" viewBox="0 -1.05 1 2.1" preserveAspectRatio="none" role="img"
         aria-label="Red's expected score, move by move">
      <path data-part="redLead" fill="#e5383b"/>
      <path data-part="blueLead" fill="#3f82ff"/>
      <path d="M0 0H1" stroke="#9aa3c7"/>
      <path data-part="cursor" stroke="#ffc83d" stroke-width="2"/>
    </svg>
  </div>
  <div class="smz-side">
    <div role="status">
      <p data-part="standing"></p>
      <p data-part="thinking">The engine is thinking…</p>
      <p data-part="message"></p>
      <p data-part="comment"></p>
      <p data-part="value"></p>
    </div>
    <div class="smz-row">
      <button data-part="pass" class="smz-primary">Pass</button>
      <button data-part="resume" class="smz-primary">Play from here</button>
      <button data-part="undo">Undo</button>
      <button data-part="hint">Hint</button>
      <button data-part="pause"></button>
    </div>
    <div class="smz-form">
      <label>Move <input data-part="typed" placeholder="click, or type here" maxlength="40"></label>
      <label>Red <select data-part="red"></select></label>
      <label>Blue <select data-part="blue"></select></label>
      <label>Level <select data-part="level"></select></label>
      <label>Seconds <input data-part="time" type="number" min="0" step="any"
                            placeholder="as the level needs"></label>
      <label>Evaluation <input data-part="evaluate" type="checkbox"></label>
    </div>
    <div class="smz-form">
      <label>Game <select data-part="game"></select></label>
      <label>Variant <select data-part="variant"></select></label>
      <button data-part="deal" class="smz-primary">Deal a new game</button>
    </div>
  </div>
  <details><summary>Rules</summary><div data-part="rules"></div></details>`;

const HOW_TO_CLICK = {
  trails: "Click a dot to move there. A star spends your special jump.",
  cardmaze: "Click a token or an area, then where it goes. Click a token twice to rotate its card.",
};

const capital = (word) => word[0].toUpperCase() + word.slice(1);

function fill(select, entries) {
  select.replaceChildren(...entries.map(([value, label]) => new Option(label, value)));
}

function paragraph(text) {
  return Object.assign(document.createElement("p"), { textContent: text });
}

// Turns clicks on the picture into moves. Returns the function that shows a new view.
function clickable(picture, play) {
  let view = {};
  let selected = null;
  const marks = () => [...picture.querySelectorAll(".smz-target")];

  function select(spot) {
    // Trails has one token to move, which needs no click.
    const moving = marks().find((mark) => mark.dataset.kind !== "place");
    selected = view.game === "trails" ? (moving?.dataset.from ?? null) : spot;
    const open = marks().filter(({ dataset }) =>
      selected ? dataset.from === selected : dataset.kind !== "rotate");
    for (const mark of marks()) {
      mark.classList.toggle("smz-hidden", !open.includes(mark));
      mark.classList.toggle("smz-faint", !selected);
    }
    const live = new Set([...open.map((it) => it.dataset.to), ...marks().map((it) => it.dataset.from)]);
    for (const area of picture.querySelectorAll("[data-spot]")) {
      area.classList.toggle("smz-selected", area.dataset.spot === selected);
      area.classList.toggle("smz-live", live.has(area.dataset.spot));
    }
  }

  picture.addEventListener("click", (event) => {
    const spot = event.target.dataset?.spot;
    if (!spot || view.to_move !== "human") return select(null);
    const moves = marks().map((mark) => mark.dataset);
    const ending = moves.filter((move) => move.to === spot);
    const chosen = ending.find((move) => move.from === selected || move.kind === "place");
    if (!chosen && moves.some((move) => move.from === spot)) {
      return select(spot === selected ? null : spot);
    }
    const move = chosen ?? (!selected && ending.length === 1 ? ending[0] : null);
    const attempt = (selected ?? "") + spot;
    if (move) play(move.move);
    // Python's refusal says why the click is no move.
    else if (view.game === "trails" || (selected && !attempt.includes("area"))) play(attempt);
    select(null);
  });

  return (next) => {
    const changed = next.picture !== view.picture;
    const kept = next.position === view.position ? selected : null;
    view = next;
    if (changed) picture.innerHTML = view.picture;
    select(kept);
  };
}

function drawPlot(parts, view, values) {
  const x = (index) => index / Math.max(view.moves, 1);
  const known = values.flatMap((value, index) => (value === null ? [] : [[x(index), value]]));
  const area = (clamp) =>
    known.length
      ? `M${known[0][0]} 0${known.map(([at, value]) => `L${at} ${-clamp(value, 0)}`).join("")}V0z`
      : "";
  parts.redLead.setAttribute("d", area(Math.max));
  parts.blueLead.setAttribute("d", area(Math.min));
  parts.cursor.setAttribute("d", `M${x(view.shown)} -2V2`);
  parts.plot.classList.toggle("smz-hidden", !view.evaluating);
  const value = values[view.shown] ?? null;
  parts.value.textContent =
    value === null ? "" : `Red's expected score: ${value > 0 ? "+" : ""}${value.toFixed(2)}`;
}

function render({ model, el }) {
  const root = Object.assign(document.createElement("div"), { className: "smz-board", innerHTML: PAGE });
  // Keeps JupyterLab's one-key shortcuts out of the fields.
  root.dataset.lmSuppressShortcuts = "true";
  el.append(root);
  const parts = Object.fromEntries(
    [...root.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]));
  const current = () => model.get("_view");
  const ask = (action, ...args) => model.send({ action, arguments: args });
  // With the version, a move meant for a position that has gone is dropped.
  const play = (move) => model.send({ action: "play", arguments: [move], version: current().version });
  const showPicture = clickable(parts.picture, play);

  const menu = model.get("_menu");
  function offer(game, variant = menu[game].default) {
    parts.game.value = game;
    fill(parts.variant, menu[game].variants.map(([name, words]) => [name, `${name}: ${words}`]));
    parts.variant.value = variant;
  }
  fill(parts.game, Object.keys(menu).map((game) => [game, capital(game)]));
  fill(parts.level, Array.from({ length: 10 }, (_, index) => [index + 1, index + 1]));
  for (const seat of [parts.red, parts.blue]) fill(seat, [["human", "Human"], ["engine", "Engine"]]);

  for (const setting of [parts.red, parts.blue, parts.level, parts.time]) {
    setting.onchange = () => {
      const time = parts.time.value === "" ? null : Number(parts.time.value);
      ask("configure", parts.red.value, parts.blue.value, Number(parts.level.value), time);
    };
  }
  parts.game.onchange = () => offer(parts.game.value);
  parts.deal.onclick = () => ask("deal", parts.game.value, parts.variant.value);
  parts.evaluate.onchange = () => ask("evaluate", parts.evaluate.checked);
  parts.undo.onclick = () => ask("undo");
  parts.hint.onclick = () => ask("hint");
  parts.pause.onclick = () => ask("pause", !current().paused);
  parts.resume.onclick = () => ask("play_from_here");
  parts.pass.onclick = () => play("pass");
  parts.typed.onkeydown = (event) => {
    if (event.key !== "Enter" || !parts.typed.value.trim()) return;
    play(parts.typed.value);
    parts.typed.value = "";
  };

  let dragging = false;
  function seek(moves) {
    parts.slider.value = moves;
    ask("seek", Number(parts.slider.value));
  }
  parts.slider.onpointerdown = () => (dragging = true);
  parts.slider.onpointerup = parts.slider.onpointercancel = () => (dragging = false);
  parts.slider.oninput = () => seek(parts.slider.value);
  parts.back.onclick = () => seek(Number(parts.slider.value) - 1);
  parts.forward.onclick = () => seek(Number(parts.slider.value) + 1);
  parts.plot.onclick = (event) => {
    const { left, width } = parts.plot.getBoundingClientRect();
    seek(Math.round(((event.clientX - left) / width) * current().moves));
  };

  let last = {};
  function update() {
    const view = current();
    if (!view.picture) return;
    const changed = (...names) => names.some((name) => `${view[name]}` !== `${last[name]}`);
    showPicture(view);
    root.style.setProperty("--smz-width", `${parts.picture.firstChild.getAttribute("width")}px`);
    // A field is left alone until its value changes, as someone may be choosing in it.
    for (const name of ["red", "blue", "level", "time"].filter((it) => changed(it))) {
      parts[name].value = view[name] ?? "";
    }
    if (changed("game", "variant")) offer(view.game, view.variant);
    if (changed("evaluating")) parts.evaluate.checked = view.evaluating;
    if (changed("rules")) {
      parts.rules.replaceChildren(...[...view.rules, HOW_TO_CLICK[view.game]].map(paragraph));
    }
    for (const name of ["standing", "message", "comment"]) parts[name].textContent = view[name];
    parts.count.textContent = `${view.shown} / ${view.moves}`;
    parts.slider.max = view.moves;
    if (!dragging) parts.slider.value = view.shown;
    parts.pause.textContent = view.paused ? "Go on" : "Pause";
    parts.pause.hidden = view.red === "human" && view.blue === "human";
    parts.thinking.hidden = !view.thinking;
    parts.pass.hidden = !view.must_pass;
    parts.resume.hidden = parts.forward.disabled = view.shown === view.moves;
    parts.back.disabled = view.shown === 0;
    parts.undo.disabled = view.moves === 0 || view.shown < view.moves;
    parts.hint.disabled = view.to_move !== "human";
    Object.assign(root.dataset, { toMove: view.to_move ?? "", position: view.position, shown: view.shown });
    last = view;
    replot();
  }
  const replot = () => drawPlot(parts, current(), model.get("_values"));
  model.on("change:_view", update);
  model.on("change:_values", replot);
  update();
  return () => {
    model.off("change:_view", update);
    model.off("change:_values", replot);
  };
}

export default { render };
