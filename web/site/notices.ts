// What the page itself has to say, apart from the game.

import { create } from "../../python/stalemaze/_board/component/dom.js";

export const byId = <Kind = HTMLElement>(id: string) => document.getElementById(id) as Kind;

export const reasonOf = (error: unknown) => (error instanceof Error ? error.message : `${error}`);

export const button = (label: string, onclick: () => void) =>
  create("button", { type: "button", className: "primary", onclick }, label);

/** Shows words until they are closed, in place of the last ones on that topic. */
export function notify(topic: string, words: string, ...controls: HTMLElement[]): void {
  dismiss(topic);
  const close = create("button", { type: "button", onclick: () => dismiss(topic) }, "Close");
  const properties = { id: `notice-${topic}`, className: "notice" };
  byId("notices").append(create("div", properties, create("p", {}, words), ...controls, close));
}

export function dismiss(topic: string): void {
  document.getElementById(`notice-${topic}`)?.remove();
}
