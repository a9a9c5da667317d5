"""The built site in Chromium, from a plain host and in a folder of it."""

import base64
import contextlib
import gzip
import re
import time
from pathlib import Path

import pytest
from browsers import Firefox, wait_for
from playwright.sync_api import expect

import stalemaze as sm

ROOT = Path(__file__).parents[2]
NAME = "<img src=x onerror=alert(1)>"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "color_scheme": "dark"}
FILL_STORAGE = """for (let length = 2 ** 23; length > 0; length >>= 1)
    try { localStorage[length] = "x".repeat(length) } catch {}"""
REFUSE_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError") } })"""
HOLD_ANIMATIONS = """const animate = Element.prototype.animate;
    Element.prototype.animate = function (...all) { animate.apply(this, all).pause() }"""
HAS_FULL_NETWORK = "performance.getEntries().some((it) => /trails-(?!levels)/.test(it.name))"
PATIENCE_MS = 120_000
expect.set_options(timeout=PATIENCE_MS)


class Tab:
    """The page as a person sees and clicks it."""

    def __init__(self, context, url):
        self.context, self.page, self.faults = context, context.new_page(), []
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.goto(url)
        self.board, self.notices = self.page.locator(".smz-board"), self.page.locator("#notices")

    def part(self, name):
        return self.board.locator(f"[data-part={name}], [data-spot={name}]")

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).locator(
            "visible=true"
        ).first.click()

    def settle(self):
        expect(self.board).to_have_attribute("data-busy", "false")
        return sm.Position(self.board.get_attribute("data-position"))

    def shows(self, position):
        expect(self.board).to_have_attribute("data-position", str(position))

    def play(self, move, *, touch=False):
        position = self.settle()
        other = "blue" if position.side == "red" else "red"
        areas = {"S": f"{position.side}-area", "T": f"{other}-area"}
        spots = [areas.get(it, it) for it in re.findall(r"[ST]|[a-k]\d+|pass", move)]
        for spot in spots[-1:] if position.game == "trails" else spots:
            self.part(spot).tap() if touch else self.part(spot).click()
        return self.settle()

    def open(self, content):
        expect(self.page.locator("#puzzle")).to_be_enabled()
        data = content if isinstance(content, bytes) else str(content).encode()
        file = {"name": "game.smz", "mimeType": "text/plain", "buffer": data}
        self.page.set_input_files("#file", file)

    def download(self):
        with self.page.expect_download() as download:
            self.press("Download")
        assert download.value.suggested_filename.endswith(".smz")
        return sm.Game.load(download.value.path())

    def stored_key(self):
        return self.page.evaluate("Object.keys(localStorage).sort()[0]")


@pytest.fixture
def host(serve):
    return serve(ROOT / "build")


@pytest.fixture
def visit(browser, host):
    tabs, addresses = [], []
    with contextlib.ExitStack() as stack:

        def open_tab(fragment="", *, beside=None, script="", **options):
            context = (
                beside.context if beside else stack.enter_context(browser.new_context(**options))
            )
            context.set_default_timeout(PATIENCE_MS)
            context.on("request", lambda request: addresses.append(request.url))
            context.add_init_script(script)
            tabs.append(Tab(context, f"{host.url}site/{fragment}"))
            return tabs[-1]

        yield open_tab
    assert [fault for tab in tabs for fault in tab.faults] == []
    assert [it for it in addresses if not it.removeprefix("blob:").startswith(host.url)] == []


def for_two(start, *moves, **options):
    game = sm.Game(start, **options)
    game.tags.update(RedType="human", BlueType="human")
    for move in moves:
        game.play(move)
    return game


def link_to(record):
    return "#game=1." + base64.urlsafe_b64encode(gzip.compress(record)).decode().rstrip("=")


@pytest.mark.parametrize("name", ["trails", "cardmaze"])
def test_the_engines_first_move_needs_at_most_a_megabyte(visit, host, name):
    # On a slow machine, the wait for an idle moment would otherwise run out.
    tab = visit(script="const wait = setTimeout; setTimeout = (f, ms) => ms > 9e3 || wait(f, ms)")
    tab.page.locator(f"[data-game={name}] [data-start=options]").click()
    tab.part("dialog").locator("[name=red]").select_option("engine")
    tab.part("dialog").locator("[name=blue]").select_option("human")
    tab.press("Start")
    expect(tab.board).not_to_have_attribute("data-shown", "0")
    assert any(f"{name}-levels" in path for path, _ in host.sent)
    assert sum(size for _, size in host.sent) <= 1_000_000, host.sent


def test_a_whole_game_of_trails_with_a_hint_an_undo_and_a_review(visit):
    tab = visit()
    tab.open(sm.Game(sm.trails(width=5, height=5, walls=2, seed=1), seed=1))
    start = tab.settle()
    tab.press("Hint")
    expect(tab.board.locator(".smz-arrow")).to_have_count(1)
    position = tab.play(start.legal_moves()[0])
    tab.press("Undo")
    tab.shows(start)
    tab.press("Redo")
    while position.result is None:
        position = tab.play(position.legal_moves()[0])
    expect(tab.part("standing")).to_contain_text(f"{position.result.title()} wins")
    game = tab.download()
    assert (game.position, game.tags["Blue"]) == (position, "stalemaze level 2")

    tab.press("Review")
    mistake = next(it for it in sm.review(game).moves if it.mark)
    tab.press(f"{mistake.number}. {mistake.move}{mistake.mark}")
    expect(tab.part("verdict")).to_contain_text(f"{mistake.best} was best")
    assert "L1 " in tab.part("redLead").get_attribute("d")
    tab.press("Try the better move")
    assert tab.download().moves[mistake.number - 1] == mistake.best


def test_a_whole_game_of_cardmaze_by_touch_on_a_phone(visit):
    record, tab = sm.Game.load(ROOT / "tests/samples/record-1-cardmaze.smz"), visit(**PHONE)
    game = for_two(record.start, seed=record.seed)
    tab.open(game)
    places = [tab.part(it).bounding_box() for it in ("picture", "undo")]
    for move in record.moves:
        game.play(move)
        assert tab.play(move, touch=True) == game.position
    assert [tab.part(it).bounding_box() for it in ("picture", "undo")] == places
    expect(tab.part("standing")).to_contain_text("Red wins")
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 390
    tab.board.locator("[name=card-Ke]").tap()
    expect(tab.part("about")).to_contain_text("two squares")


def test_a_game_is_begun_and_played_by_keyboard_on_labelled_squares(visit):
    tab = visit()
    expect(tab.page.locator("#puzzle")).to_be_enabled()
    for key in ["Tab"] * 4 + ["Enter"]:
        tab.page.keyboard.press(key)
    square = tab.settle().legal_moves()[20]
    for key in ["ArrowRight"] * (ord(square[0]) - 97) + ["ArrowUp"] * (int(square[1]) - 1):
        tab.page.keyboard.press(key)
    expect(tab.page.locator(":focus")).to_have_accessible_name(re.compile(f"{square}.*Legal move"))
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator(":focus")).to_have_accessible_name(re.compile(f"{square}.*red.* token"))
    tab.page.keyboard.type(f"{square}\n")
    expect(tab.part("message")).to_contain_text(square)
    expect(tab.part("typed")).to_have_value(square)


def test_a_double_click_makes_one_move(visit):
    tab = visit()
    tab.page.get_by_role("button", name="Play Trails").dblclick()
    assert tab.download().moves == []
    tab.open(for_two(sm.Position("trails ..../.B../b.../R..r r none -")))
    tab.part("b2").dblclick()
    tab.part("c3").dblclick()
    assert tab.download().moves == ["a1b2", "b3c3"]


def test_a_move_is_animated_from_where_it_began(visit):
    tab = visit(script=HOLD_ANIMATIONS)
    tab.open(for_two(sm.trails("1-1"), "a1", "h8", "h8h7"))
    tab.play("a1a4")
    token, square = tab.board.locator("g[style] > use").last, tab.part("a1").bounding_box()
    assert abs(token.bounding_box()["y"] - square["y"]) < square["height"] / 3


def test_firefox_plays_and_stops_an_endless_search(host, tmp_path):
    game = sm.Game(sm.trails("1-1"))
    game.tags.update(Level="10", ThinkingTime="3600", RedType="engine", BlueType="human")
    with Firefox.open(tmp_path) as tab:
        tab.visit(f"{host.url}site/{link_to(str(game).encode())}")
        wait_for(lambda: tab.evaluate(HAS_FULL_NETWORK))
        time.sleep(1)
        tab.evaluate("void document.querySelector('[data-part=settings]').click()")
        tab.evaluate(
            "(it => (it.focus(), it.select()))(document.querySelector('[data-part=time]'))"
        )
        for key in ["0", "Enter"]:
            tab.press(key)
        wait_for(lambda: tab.evaluate("document.querySelector('.smz-board').dataset.shown") == "1")


def test_the_form_deals_what_it_shows(visit):
    tab = visit()
    tab.page.locator("[data-game=trails] [data-start=options]").click()
    form = tab.part("dialog")
    form.locator("[name=variant]").select_option("2-3")
    form.locator("[name=clock]").select_option("180+2")
    tab.part("more").click()
    form.locator("[name=shared_jump]").check()
    form.locator("[name=width]").fill("12")
    tab.press("Start")
    expect(tab.part("refusal")).to_contain_text("4 to 11")
    form.locator("[name=width]").fill("9")
    tab.press("Start")
    board = tab.settle().view()
    walls = list(board.cells.values()).count("wall")
    assert (board.width, board.special_jump, board.shared_jump, walls) == (9, "wild", True, 10)
    expect(tab.part("redClock")).to_contain_text("2:5")
    tab.page.reload()
    expect(tab.part("redClock")).to_contain_text("2:")


def test_a_game_survives_a_reload_a_second_tab_and_a_closed_one(visit):
    first = visit()
    first.open(for_two(sm.trails("1-1"), "a1", "h8", "h8h7"))
    position = first.play("a1a2")
    first.page.reload()
    first.shows(position)
    second = visit(beside=first)
    first.shows(second.play("h7h6"))
    second.shows(first.play("a2a3"))
    first.page.close()
    position = second.play("h6h5")
    second.page.close()
    third = visit(beside=first)
    third.shows(position)
    assert len(third.download().moves) == 7


def test_a_reload_while_the_engine_thinks_loses_nothing(visit):
    tab = visit()
    tab.press("Play Trails")
    tab.part(tab.settle().legal_moves()[20]).click()
    tab.page.reload()
    expect(tab.board).to_have_attribute("data-shown", "3")


def test_an_endless_search_leaves_the_page_alive_and_is_stopped(visit):
    tab, game = visit(), sm.Game(sm.trails("1-1"))
    game.tags.update(Level="10", ThinkingTime="3600")
    tab.open(game)
    tab.part("d4").click()
    wait_for(lambda: tab.page.evaluate(HAS_FULL_NETWORK))
    # Time for the search to begin.
    tab.page.wait_for_timeout(500)
    tab.part("settings").click()
    tab.part("time").fill("0.01")
    tab.page.keyboard.press("Enter")
    expect(tab.board).to_have_attribute("data-shown", "3")
    assert len(tab.page.workers) == 1


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (FILL_STORAGE, "is full"),
        (REFUSE_STORAGE, "switched off"),
    ],
    ids=["full", "refused"],
)
def test_play_goes_on_without_storage(visit, script, words):
    tab = visit(script=script)
    tab.open(for_two(sm.trails("1-1")))
    for move in ["a1", "h8"]:
        tab.play(move)
    expect(tab.notices).to_contain_text(words)
    assert tab.download().moves == ["a1", "h8"]


def test_stored_games_of_a_newer_format_are_kept(visit):
    tab, newer = visit(), "stalemaze session 99\n"
    tab.open(for_two(sm.trails()))
    tab.settle()
    key = tab.stored_key()
    tab.page.goto(tab.page.url + "notices.txt")
    tab.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, newer])
    tab = visit(beside=tab)
    expect(tab.notices).to_contain_text("format 99")
    tab.press("Play Trails")
    tab.settle()
    assert newer in tab.page.evaluate("Object.values(localStorage)")


def test_a_link_shares_a_game_as_text_and_without_its_seed(visit):
    tab, game = visit(), for_two(sm.cardmaze("2", seed=1), "Sa1", seed=987654321)
    game.tags["Red"] = game.comment = NAME
    tab.open(game)
    tab.press("Share")
    fragment = "#" + tab.page.get_by_label("Link to this game").input_value().split("#")[1]
    record = gzip.decompress(base64.urlsafe_b64decode(fragment.split(".")[1] + "==")).decode()
    assert sm.Game.parse(record).seed is None and "987654321" not in record

    friend = visit(fragment)
    friend.shows(game.position)
    expect(friend.part("comment")).to_have_text(NAME)
    expect(friend.board.locator("img")).to_have_count(0)
    friend.press("Go on with fresh dice")
    assert friend.download().seed not in (None, game.seed)

    for damaged, words in [
        (fragment[:-9], "damaged"),
        (link_to(b" " * 2**21), "at most 1 MB"),
        (link_to(b"[Start"), "line 1"),
    ]:
        friend.page.evaluate("(hash) => (location.hash = hash)", damaged)
        expect(friend.notices).to_contain_text(words)
    friend.shows(game.position)


def test_files_open_in_any_encoding_and_bad_ones_change_nothing(visit):
    tab, games = visit(), [for_two(sm.trails(seed=seed)) for seed in range(3)]
    tab.open("\r\n".join(map(str, games)).encode("utf-16"))
    tab.page.get_by_label("Number of the game").fill("2")
    tab.press("Open game")
    tab.open(b"\x89PNG\0")
    expect(tab.notices).to_contain_text("game.smz cannot be opened")
    tab.shows(games[1].position)


def test_a_puzzle_refutes_a_wrong_move_and_takes_the_right_one(visit):
    tab = visit()
    tab.press("Solve a puzzle")
    expect(tab.part("prompt")).to_contain_text("to move and win")
    best, *_, worst = sm.Engine().solve_moves(tab.settle())
    tab.play(worst.move)
    expect(tab.part("prompt")).to_contain_text(f"{worst.move} loses")
    tab.press("Undo")
    tab.play(best.move)
    expect(tab.part("prompt")).to_contain_text(re.compile("keeps the win|Solved"))


def test_once_loaded_it_works_offline(visit, host):
    tab = visit()
    tab.press("Play Trails")
    tab.play(tab.settle().legal_moves()[20])
    expect(tab.page.locator("html")).to_have_attribute("data-offline", "ready")
    host.shutdown()
    host.server_close()
    tab.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    tab.page.reload()
    tab.play(tab.settle().legal_moves()[0])
    expect(tab.board).to_have_attribute("data-shown", "5")
    tab.press("Hint")
    expect(tab.part("message")).to_contain_text("load the network trails.nnue")
    tab.page.click("#home")
    tab.press("Play Cardmaze")
    expect(tab.board).to_have_attribute("data-game", "cardmaze")
