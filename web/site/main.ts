import { create } from "../../python/stalemaze/_board/component/dom.js";
import { type Game, type GameName, load, type Stalemaze } from "../dist/index.js";
import { downloadGame, readFile } from "./files.js";
import { isGameLink, linkTo, recordIn } from "./links.js";
import { button, byId, dismiss, notify, reasonOf } from "./notices.js";
import { keepForOffline } from "./offline/register.js";
import { readPacked } from "./packed.js";
import { Table } from "./table.js";
import { showGames } from "./welcome.js";

/** After so long, nobody is waiting for a first move. */
const IDLE_MS = 15_000;

function showScreen(screen: "welcome" | "table"): void {
  byId("welcome").hidden = screen !== "welcome";
  for (const id of ["table", "download", "share"]) byId(id).hidden = screen !== "table";
  scrollTo(0, 0);
}

function run(sm: Stalemaze): void {
  let hasBegun = () => {};
  const mayFetch = new Promise<void>((resolve) => {
    hasBegun = resolve;
    setTimeout(resolve, IDLE_MS);
  });
  const table = new Table(sm, (view) => {
    byId("resume").hidden = false;
    if (view.moves > 6 || (view.moves > 2 && !view.busy)) hasBegun();
    if (!view.outsideDice) dismiss("dice");
  });

  function sitDown(): void {
    showScreen("table");
    table.board?.focus();
  }

  function start(game: GameName, how: string): void {
    const seats = { red: "human", blue: how === "human" ? "human" : "engine" } as const;
    if (table.isEmpty) table.session([game, seats]);
    else if (how !== "options") table.session().deal({ game, ...seats, dice: "seeded" });
    sitDown();
    if (how === "options") table.board?.offerNewGame(game);
  }

  function open(game: Game): void {
    if (table.isEmpty) table.session([game, game.tags.Level ? { level: undefined } : {}]);
    else table.session().open(game);
    // No clock runs before the person has looked.
    if (game.timeControl && !game.result) table.session().pause();
    sitDown();
  }

  /** A link holds no seed, so the dice to come have to be new ones. */
  function goOnWithFreshDice(): void {
    const session = table.session();
    const game = new sm.Game(session.game.position);
    for (const [name, value] of Object.entries(session.game.tags)) game.setTag(name, value);
    session.open(game);
    sitDown();
  }

  async function followLink(): Promise<void> {
    const { hash } = location;
    if (!isGameLink(hash)) return;
    // A reload is to go on with the game, and not to open the link again.
    history.replaceState(null, "", location.pathname + location.search);
    try {
      const game = sm.Game.parse(await recordIn(hash));
      open(game);
      dismiss("link");
      if (game.start.game === "cardmaze" && !game.result) {
        const words = "A link does not tell the rolls to come. Give them by hand, or:";
        notify("dice", words, button("Go on with fresh dice", goOnWithFreshDice));
      }
    } catch (error) {
      notify("link", `This link cannot be opened: ${reasonOf(error)}.`);
    }
  }

  async function share(): Promise<void> {
    try {
      const value = await linkTo(table.session().game);
      const field = create("input", { value, readOnly: true, ariaLabel: "Link to this game" });
      const isCopied = await navigator.clipboard?.writeText(value).then(
        () => true,
        () => false,
      );
      notify("link", isCopied ? "A link to this game is copied." : "Copy this link.", field);
      field.select();
    } catch (error) {
      notify("link", `This game cannot be shared: ${reasonOf(error)}.`);
    }
  }

  const picker = byId<HTMLInputElement>("file");
  picker.onchange = () => {
    if (picker.files?.[0]) readFile(sm, picker.files[0], open);
    picker.value = "";
  };
  byId("open").onclick = () => picker.click();
  byId("download").onclick = () => downloadGame(table.session().game);
  byId("share").onclick = share;
  byId("home").onclick = () => showScreen("welcome");
  byId("back").onclick = sitDown;
  byId<HTMLButtonElement>("puzzle").disabled = false;
  byId("puzzle").onclick = () => {
    table.session();
    sitDown();
    table.board?.posePuzzle(0);
  };
  addEventListener("hashchange", followLink);

  showGames(sm, start);
  table.begin();
  if (table.board) sitDown();
  followLink();
  // Browsers refuse this on plain http and in some private windows, where the site works online.
  keepForOffline(mayFetch).catch(() => {});
}

load(undefined, { read: readPacked }).then(run, (error) => {
  const again = button("Try again", () => location.reload());
  notify("fault", `The games cannot start: ${reasonOf(error)}.`, again);
});
