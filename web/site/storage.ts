// The session in the browser's storage. Of several tabs only the owner plays and writes, so that
// none overwrites another's moves. The others follow it, and take over when they are used.

import { dismiss, notify } from "./notices.js";

// Sites in other folders of this host share the storage.
const SESSION = `stalemaze session ${new URL(".", location.href).pathname}`;
const OWNER = `${SESSION} owner`;
const THIS_TAB = `${Math.random()}`;

let hasWarned = false;

function read(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function write(key: string, text: string): boolean {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch (error) {
    const why = (error as Error).name === "QuotaExceededError" ? "is full" : "is switched off";
    const words = `This browser's storage ${why}. You can play on, but to keep the game, download it.`;
    if (!hasWarned) notify("storage", words);
    hasWarned = true;
    return false;
  }
}

export const stored = () => read(SESSION);

export const isOwnedElsewhere = () => (read(OWNER) ?? THIS_TAB) !== THIS_TAB;

export function claim(): void {
  // Where there is no room for the new name, the old one must go all the same.
  if (!write(OWNER, THIS_TAB) && read(OWNER)) localStorage.removeItem(OWNER);
}

export function release(): void {
  if (read(OWNER) === THIS_TAB) localStorage.removeItem(OWNER);
}

/** Whether it was stored. */
export function store(text: string): boolean {
  if (isOwnedElsewhere() || !write(SESSION, text)) return false;
  hasWarned = false;
  dismiss("storage");
  return true;
}

/** Keeps text that this version cannot read from being overwritten. */
export function setAside(text: string): void {
  localStorage.removeItem(SESSION);
  write(`${SESSION} unread ${new Date().toISOString()}`, text);
}

export function onChangeElsewhere(listener: () => void): void {
  addEventListener("storage", ({ key }) => (key === SESSION || key === OWNER) && listener());
}
