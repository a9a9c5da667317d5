"""The SVG renderer, read back with an XML parser."""

import io
import itertools
import json
import math
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import resvg_py
from PIL import Image

import stalemaze as sm

ROOT = Path(__file__).parents[2]
HREF = "{http://www.w3.org/1999/xlink}href"
TRAILS = sm.Position("trails B.../.b../x.../R... r long r")


def tree(subject, **options):
    return ElementTree.fromstring(sm.svg(subject, **options))


def of_class(picture, name):
    return picture.findall(f".//*[@class='smz-{name}']")


def texts(picture):
    return [text.text for text in picture.findall(".//{*}text")]


def drawings(picture):
    """The names of what is stamped on each spot."""
    boxes = {
        spot.get("data-spot"): [int(spot.get(it)) for it in ("x", "y", "width", "height")]
        for spot in picture.findall(".//*[@data-spot]")
    }
    found = {}
    for use in picture.findall("{*}use"):
        x, y = map(int, re.match(r"translate\((\d+) (\d+)", use.get("transform")).groups())
        under = (it for it, (u, v, w, h) in boxes.items() if 0 < x - u < w and 0 < y - v < h)
        found.setdefault(next(under, "bar"), []).append(use.get(HREF).removeprefix("#smz-"))
    return found


def expected_drawings(view):
    if isinstance(view, sm.TrailsView):
        name = lambda cell: cell.removesuffix("_token").replace("_", "-")  # noqa: E731
        return {square: [name(cell)] for square, cell in view.cells.items() if cell != "free"}
    expected = {}
    for square, top in view.tops.items():
        names = expected[square] = [top.text if top else "unseen"]
        if back := view.backs[square]:
            names += ["back-slot", back.text]
        elif view.two_sided:
            names.append("dog-ear")
        if token := view.tokens.get(square):
            names += ["halo", token.player, *["waiting"] * (token.wait > 0)]
    for owner, guest in (("red", "blue"), ("blue", "red")):
        if tokens := [owner] * view.at_start[owner] + [guest] * view.in_target[guest]:
            expected[f"{owner}-area"] = tokens
    return expected


def test_every_vector_position_shows_its_pieces_and_moves():
    for line in (ROOT / "tests/vectors/steps.jsonl").read_text().splitlines():
        position = sm.Position(json.loads(line)["position"])
        picture = tree(position, targets=True)
        shown = drawings(picture)
        del shown["bar"]
        assert shown == expected_drawings(position.view())
        defined = {f"#{it.get('id')}" for it in picture.iter()}
        assert {use.get(HREF) for use in picture.findall(".//{*}use")} <= defined
        moves = [move for move in position.legal_moves() if move != "pass" and ":" not in move]
        assert [it.get("data-move") for it in of_class(picture, "target")] == moves


def test_a_cards_arrows_are_its_exits():
    position = sm.cardmaze(seed=7)
    picture = tree(position)
    for face in position.view().tops.values():
        arrows = picture.findall(f".//*[@id='smz-{face.text}']/*[@color]")
        turns = [int(re.search(r"\d+", arrow.get("transform"))[0]) // 90 for arrow in arrows]
        assert {["north", "east", "south", "west"][turn] for turn in turns} == set(face.exits)


def test_the_special_jump_looks_different():
    picture = tree(TRAILS, targets=True)
    marks = {it.get("data-move"): it[0].get(HREF) for it in of_class(picture, "target")}
    assert {move for move, mark in marks.items() if mark == "#smz-star"} == {"a1a3"}
    assert sorted(drawings(picture)["bar"]) == ["blue", "red", "spent-star", "star"]


def test_a_game_brings_its_die_and_last_move():
    for seed in range(20):
        game = sm.Game(sm.cardmaze(seed=1), seed=seed)
        roll = int(game.history[0][0][-1])
        picture = ElementTree.fromstring(game._repr_svg_())
        assert len(of_class(picture, "pip")) == roll
        assert any(text.startswith(f"{roll} move") for text in texts(picture))
    assert not of_class(picture, "last-move")
    game.play("Sa1")
    assert len(of_class(tree(game), "last-move")[0]) == 2


def test_sizes():
    widths = [float(tree(sm.cardmaze(variant)).get("width")) for variant in sm.CARDMAZE_VARIANTS]
    assert widths == [504, 504, 1008, 1008]
    assert tree(sm.cardmaze("4"), size=np.int32(300)).get("width") == "300"
    assert "d" in texts(ElementTree.fromstring(TRAILS._repr_svg_()))
    assert "d" not in texts(tree(TRAILS, coordinates=False))


def test_heat_and_arrows():
    heat = {"a1d1": 1e308, "d1": 1e308, "c3": np.float32(0), "c4": -1e308, "pass": 1}
    picture = tree(TRAILS, heat=heat, arrows={"a1d1": 1, "c3": 0.5, "a4b4": 0})
    tints = [(it.get("fill"), float(it.get("opacity"))) for it in of_class(picture, "heat")]
    assert tints == [("#2f8f2f", 0.31), ("#c51b7d", 0.62)]
    assert len(of_class(picture, "arrow")) == 2


@pytest.mark.parametrize("name", ["<script>'&\"", "]]></text><g>", "棋手 Игрок"])
def test_names_stay_text(name):
    game = sm.Game(sm.trails())
    game.tags.update(Red=name, Blue="a\0\n\uffff" + "long " * 1000)
    shown = texts(tree(game))
    assert name in shown
    assert max(map(len, shown)) < 50


def test_a_name_that_just_fits_is_not_cut():
    assert "stalemaze level 10" in texts(tree(sm.cardmaze(), blue="stalemaze level 10"))


@pytest.mark.parametrize(
    "options",
    [
        {"size": 0},
        {"size": 10**6},
        {"targets": ["a1a4"]},
        {"targets": 3},
        {"arrows": ["a1a5"]},
        {"arrows": ["Sa1"]},
        {"arrows": {"a1a2": math.nan}},
        {"arrows": itertools.repeat("a1a2")},
        {"heat": {"a1": math.inf}},
        {"heat": {"e1": 1}},
        {"heat": [1, 2]},
        {"last_move": "k11"},
        {"red": 3},
        {"verdicts": {"a1a2": 0.5}},
        {"verdicts": {"k11": True}},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(sm.Error):
        sm.svg(TRAILS, **options)


@pytest.mark.parametrize("name", ["trails", "cardmaze"])
def test_the_pictures_in_the_docs_are_current(name):
    """`make pictures` draws them again."""
    stored = (ROOT / f"docs/img/{name}.svg").read_text()
    assert stored == sm.svg(sm.Game.load(ROOT / f"docs/img/{name}.smz"), targets=name == "trails")


def rasterised(picture):
    png = resvg_py.svg_to_bytes(svg_string=picture, skip_system_fonts=True)
    return np.asarray(Image.open(io.BytesIO(bytes(png))), dtype=int)


@pytest.mark.parametrize(
    "position", [TRAILS, sm.cardmaze("2", seed=7).play("roll:3").play("Sa1").play("show:Tx")]
)
def test_a_flat_picture_is_the_same_picture_with_its_text_apart(position):
    marks = {"targets": True, "arrows": ["b1b2", "c3c3"], "selected": "a1", "red": "<a> & 'b'"}
    marks |= {"verdicts": {"c1": True, "d1": False}, "caption": "</text> wins"}
    flat, whole = sm.svg(position, flat=True, **marks), sm.svg(position, **marks)
    assert not re.search("<use|<text|currentColor|<defs", flat)
    assert np.abs(rasterised(flat) - rasterised(whole)).max() <= 1
    labels = sm.labels(position, red=marks["red"], caption=marks["caption"])
    assert [label.text for label in labels] == texts(tree(position, **marks))
    file, geometry = next(it for it in labels if it.text == "b"), sm.Geometry(position)
    assert (file.x, file.anchor) == (pytest.approx(geometry.centre("b1")[0]), 0.5)


def test_every_sprite_is_flat_and_its_own_picture():
    sprites = [sm.sprite(name, size=40) for name in sm.sprite_names()]
    assert not re.search("<use|<text|currentColor", "".join(sprites))
    pixels = [rasterised(it) for it in sprites]
    assert all(it.shape == (40, 40, 4) and it.any() for it in pixels)
    assert len({it.tobytes() for it in pixels}) == len(sprites) == 38
    with pytest.raises(sm.InvalidArgumentError, match="card-Kn"):
        sm.sprite("kangaroo")


@pytest.mark.parametrize("size", [None, 333])
@pytest.mark.parametrize("position", [TRAILS, sm.cardmaze("4", seed=7)])
def test_a_point_maps_to_the_spot_that_is_drawn_there(position, size):
    picture, geometry = tree(position, size=size), sm.Geometry(position, size)
    assert [geometry.width, geometry.height] == [int(picture.get(it)) for it in ("width", "height")]
    scale = geometry.width / int(picture.get("viewBox").split()[2])
    for spot in picture.findall(".//*[@data-spot]"):
        x, y, width, height = (scale * int(spot.get(it)) for it in ("x", "y", "width", "height"))
        name = spot.get("data-spot")
        assert geometry.centre(name) == pytest.approx((x + width / 2, y + height / 2))
        for across, down in itertools.product([0.01, 0.99], repeat=2):
            assert geometry.spot_at(x + across * width, y + down * height) == name
    assert [geometry.spot_at(it, it) for it in (-1, 3, 1e9, math.nan)] == [None] * 4
    with pytest.raises(sm.InvalidArgumentError, match="no k11"):
        geometry.centre("k11")


def test_a_lifted_token_is_left_out():
    assert "red" not in drawings(tree(TRAILS, lifted="a1")).get("a1", [])
    start = sm.cardmaze(seed=7)
    assert drawings(tree(start, lifted="red-area"))["red-area"] == ["red"] * 3


def test_a_games_picture_follows_its_ending_and_its_outside_dice():
    game = sm.Game(sm.cardmaze(seed=7), dice="outside")
    for ply in ["roll:1", "Sa1"]:
        game.play(ply)
    assert of_class(tree(game), "pip") == []
    game.end("red", "time")
    assert "wins" in texts(tree(game))


def test_verdicts_differ_in_shape_and_a_game_brings_its_caption():
    game = sm.Game(TRAILS)
    game.tags["Caption"] = "Red to win"
    picture = tree(game, verdicts={"a1b1": True, "a1d1": np.False_})
    shown = {it.get("data-move"): it[0].get(HREF) for it in of_class(picture, "verdict")}
    assert shown == {"a1b1": "#smz-won", "a1d1": "#smz-lost"}
    assert "Red to win" in texts(picture) and "Red to win" not in texts(tree(game, caption=""))
    assert int(picture.get("height")) > sm.Geometry(TRAILS).height


def test_rule_options_show():
    assert drawings(tree(sm.trails(shared_jump=True)))["bar"].count("star") == 1
    assert "1-4" in texts(tree(sm.cardmaze(die=4))) and "1-6" not in texts(tree(sm.cardmaze()))
