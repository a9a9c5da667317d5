// What the board's parts share.

/** @typedef {import("../../../../web/src/view.js").View} View */
/** @typedef {import("../../../../web/src/view.js").Menu} Menu */
/** @typedef {import("../../../../web/src/view.js").Command} Command */
/** @typedef {(command: Command) => Promise<boolean>} Send Tells whether it was accepted. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {{[Name in keyof HTMLElementTagNameMap[Tag]]?: unknown}} properties
 * @param {(Node | string)[]} children
 */
export function create(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * Finds an element by its `data-part`.
 * @template {Element} [Kind=HTMLElement]
 * @param {Element} root
 * @param {string} name
 * @param {new () => Kind} [_kind]
 */
export const part = (root, name, _kind) =>
  /** @type {Kind} */ (root.querySelector(`[data-part="${name}"]`));

/** @param {string} word */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/**
 * Leaves the same text alone, which a screen reader would otherwise say again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {HTMLSelectElement} select
 * @param {[value: string, label: string][]} entries
 */
export function fill(select, entries) {
  select.replaceChildren(...entries.map(([value, label]) => new Option(label, value)));
}

/**
 * Selects a value, and adds it if the list lacks it.
 * @param {HTMLSelectElement} select
 * @param {string} value
 */
export function choose(select, value, label = value) {
  if (![...select.options].some((it) => it.value === value)) select.add(new Option(label, value));
  select.value = value;
}

/**
 * A disabled button would drop the focus, and the next key would go elsewhere.
 * @param {Element} button
 * @param {boolean} enabled
 */
export const enable = (button, enabled) => button.setAttribute("aria-disabled", `${!enabled}`);

/**
 * @param {HTMLElement} button
 * @param {(event: MouseEvent) => unknown} act
 */
export function onPress(button, act) {
  button.onclick = (event) => {
    if (button.getAttribute("aria-disabled") !== "true") act(event);
  };
}

/** Makes a test of whether its arguments differ from those of its last call. */
export function changeTest() {
  let last = "";
  return (/** @type {unknown[]} */ ...values) => {
    const before = last;
    last = JSON.stringify(values);
    return last !== before;
  };
}

export const SEAT_OPTIONS = `<option value="human">Human</option><option value="engine">Engine</option>`;

const LEVEL_WORDS = { 1: " (easiest)", 10: " (strongest)" };
export const LEVEL_OPTIONS = Array.from({ length: 10 }, (_, index) => index + 1)
  .map((level) => `<option value="${level}">${level}${Object(LEVEL_WORDS)[level] ?? ""}</option>`)
  .join("");
