// The session, the board that shows it, and the keeping of it across reloads and tabs.

import { createBoard } from "../../python/stalemaze/_board/component/board.js";
import PUZZLES from "../../python/stalemaze/_board/puzzles.smz?raw";
import type { Command, Session, Stalemaze, View } from "../dist/index.js";
import { download } from "./files.js";
import { button, byId, notify, reasonOf } from "./notices.js";
import * as storage from "./storage.js";

/** What a stranger begins with. The delay lets a turn's moves be seen one by one. */
const FIRST_SETTINGS = { level: 2, delay: 0.55 };
const CLOCK_SAVING_MS = 2000;

const puzzles = (sm: Stalemaze) =>
  sm.readGames(PUZZLES).map((it) => ({
    record: `${it}`,
    position: `${it.start}`,
    difficulty: it.tags.Difficulty ?? "",
  }));

export class Table {
  readonly #sm: Stalemaze;
  readonly #shown: (view: View) => void;
  #session: Session | undefined;
  #board: ReturnType<typeof createBoard> | undefined;
  /** Whether the session runs here, rather than mirrors another tab's. */
  #isLive = false;
  /** The stored text as this tab last read or wrote it. */
  #known: string | null = null;

  constructor(sm: Stalemaze, shown: (view: View) => void) {
    this.#sm = sm;
    this.#shown = shown;
  }

  /** Goes on with the stored session, if there is one. */
  begin(): void {
    const resume = () => (document.hidden ? this.#save() : this.#takeOver());
    storage.onChangeElsewhere(() =>
      storage.isOwnedElsewhere() ? this.#follow() : this.#takeOver(),
    );
    for (const event of ["focus", "pageshow", "visibilitychange"]) addEventListener(event, resume);
    addEventListener("pagehide", () => {
      this.#save();
      storage.release();
    });
    setInterval(() => this.#session?.view.running && this.#save(), CLOCK_SAVING_MS);
    // A tab that is opened in the background leaves the game to the one in use.
    if (document.hidden && storage.isOwnedElsewhere()) this.#follow();
    else this.#takeOver();
  }

  get board() {
    return this.#board;
  }

  /** The session to give commands to. Without one, it begins with what `first` makes. */
  session(first?: ConstructorParameters<Stalemaze["Session"]>): Session {
    this.#takeOver();
    if (this.#session) return this.#session;
    const [game, options] = first ?? [];
    return this.#sitDown(new this.#sm.Session(game, { ...FIRST_SETTINGS, ...options }), true);
  }

  get isEmpty(): boolean {
    this.#takeOver();
    return !this.#session;
  }

  #takeOver(): void {
    const text = storage.stored();
    if (this.#isLive && !storage.isOwnedElsewhere() && [this.#known, null].includes(text)) return;
    storage.claim();
    // Where the storage has nothing newer, this tab's own game may be ahead of it.
    const own = [this.#known, null].includes(text) ? this.#session?.store() : undefined;
    this.#known = text;
    this.#restore(own ?? text, true);
  }

  #follow(): void {
    const text = storage.stored();
    const isNews = text !== null && text !== this.#known;
    this.#known = text;
    this.#restore(isNews ? text : this.#isLive ? this.#session?.store() : null, false);
  }

  #restore(text: string | null | undefined, isLive: boolean): void {
    if (!text) return;
    try {
      this.#sitDown(this.#sm.Session.restore(text), isLive);
    } catch (error) {
      // The tab that wrote it may be of a newer version, and able to read it.
      if (!isLive) return;
      storage.setAside(text);
      const keep = button("Download them", () => download("stalemaze-games.txt", text));
      notify("stored", `Your stored games cannot be opened: ${reasonOf(error)}.`, keep);
    }
  }

  #sitDown(session: Session, isLive: boolean): Session {
    this.#session?.close();
    [this.#session, this.#isLive] = [session, isLive];
    if (isLive) {
      storage.claim();
      session.subscribe((view) => this.#show(view));
    } else {
      session.close();
    }
    this.#show(session.view);
    return session;
  }

  #show(view: View): void {
    this.#save();
    if (!this.#board) {
      const sprite = (name: string) => this.#sm.sprite(name, 76);
      const send = (command: Command) => this.#send(command);
      this.#board = createBoard(
        { menu: this.#sm.menu(), puzzles: puzzles(this.#sm), sprite, send },
        view,
      );
      byId("table").append(this.#board.root);
    }
    this.#board.show(view);
    this.#board.setConnection(this.#isLive ? "" : "This game is open in another tab too.");
    this.#shown(view);
  }

  #send(command: Command): boolean {
    // The board is never behind a session on its own thread, unless that has just been restored.
    const isBehind = !this.#isLive && "version" in command;
    try {
      const session = this.session();
      return session.send(isBehind ? { ...command, version: session.view.version } : command);
    } catch (error) {
      notify("fault", `Something went wrong, and the stored game is back: ${reasonOf(error)}`);
      this.#restore(storage.stored(), true);
      return false;
    }
  }

  #save(): void {
    const text = this.#isLive ? this.#session?.store() : undefined;
    if (text && text !== this.#known && storage.store(text)) this.#known = text;
  }
}
