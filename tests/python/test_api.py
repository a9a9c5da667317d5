"""The public names of Python and the command line, and old pickles, against their records.

Run as a script (`make api`), it rewrites the listing and adds any pickle that is missing.
Lines may be added to the listing; changing or removing one breaks users' programs.
"""

import argparse
import contextlib
import dataclasses
import importlib
import inspect
import io
import json
import pickle
import pkgutil
import shlex
from pathlib import Path

import numpy as np
import pytest
from research_support import uniform

import stalemaze as sm
from stalemaze import _cli

SAMPLES = Path(__file__).parents[1] / "samples"
# JSON objects whose keys are data.
MAPPINGS = (".moves", ".tags", ".comments", ".marks", ".move_times")
LISTING = SAMPLES / "python-api.txt"


def is_ours(item):
    return getattr(item, "__module__", "").startswith("stalemaze")


def parameters(function):
    """The signature without annotations, whose text differs between versions of Python."""
    try:
        signature = inspect.signature(function)
    except ValueError:
        return "(...)"
    bare = [it.replace(annotation=it.empty) for it in signature.parameters.values()]
    return str(inspect.Signature([it for it in bare if it.name != "self"]))


def describe(name, item):
    if not inspect.isclass(item):
        yield f"{name}{parameters(item)}" if callable(item) else f"{name} = {item!r}"
        return
    if issubclass(item, Exception):
        yield f"{name} < {', '.join(base.__name__ for base in item.__bases__)}"
        return
    yield f"{name}{parameters(item)}"
    members = {key for base in filter(is_ours, item.__mro__) for key in vars(base)}
    if dataclasses.is_dataclass(item):
        members |= {field.name for field in dataclasses.fields(item)}
    for member in sorted(key for key in members if not key.startswith("_")):
        value = getattr(item, member, None)
        yield f"{name}.{member}{parameters(value) if inspect.isroutine(value) else ''}"


def python_lines():
    adapters = [f"adapters.{it.name}" for it in pkgutil.iter_modules(sm.adapters.__path__)]
    for name in sorted([*sm.__all__, "Board"]):
        yield from describe(f"sm.{name}", getattr(sm, name))
    for path in ["research", "training", *(it for it in adapters if "._" not in it)]:
        module = importlib.import_module(f"stalemaze.{path}")
        own = [
            key
            for key, item in vars(module).items()
            if key[0] != "_" and getattr(item, "__module__", None) == module.__name__
        ]
        for name in sorted(getattr(module, "__all__", own)):
            yield from describe(f"sm.{path}.{name}", getattr(module, name))


def command_lines():
    (commands,) = [it for it in _cli._parser()._actions if it.nargs == argparse.PARSER]
    for command, parser in sorted(commands.choices.items()):
        for option in parser._actions:
            if option.dest != "help":
                name = "/".join(option.option_strings) or option.dest
                default = "" if option.default is None else f" = {option.default!r}"
                yield f"stalemaze {command} {name}{default}"


def keys(prefix, value):
    if isinstance(value, list):
        yield from keys(f"{prefix}[]", value[0] if value else None)
    elif isinstance(value, dict) and not prefix.endswith(MAPPINGS):
        for key, item in value.items():
            yield f"{prefix}.{key}"
            yield from keys(f"{prefix}.{key}", item)


def json_lines():
    """The keys of what each command prints. test_terminal.py has the events of `play`."""
    for command in [
        "analyse trails --nodes 1",
        "bench --time 0.001",
        "match random random --games 2",
        "match random random random --games 2",
        "perft trails --depth 1 --divide",
        "solve trails --nodes 1",
        f"review {shlex.quote(str(SAMPLES / 'record-1-cardmaze.smz'))} --nodes 1",
        f"replay {shlex.quote(str(SAMPLES / 'record-1-cardmaze.smz'))}",
    ]:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            _cli.main([*shlex.split(command), "--json"])
        yield from keys(f"stalemaze {command.split()[0]} --json ", json.loads(printed.getvalue()))


def listing():
    return list(dict.fromkeys([*python_lines(), *command_lines(), *json_lines()]))


def pickled_objects():
    """By file name. They must not depend on the engine's strength, which may change."""
    show_due = sm.cardmaze("4", seed=1, limit=9).play("roll:3").play("Sa1")
    taken = sm.Position(f"cardmaze {'/'.join(['Nn' * 7] * 7)} - S,S,S,c3 S,S,S,c4 r 1 5")
    agent = sm.research.Agent(uniform, algorithm="puct", simulations=0, temperature=0, noise=0)
    shapes = sm.training.array_shapes("cardmaze", width=1, feature_set=1)
    tiny = {name: np.full(shape, 0.5) for name, shape in shapes.items()}
    return {
        "positions-1": [sm.trails("2-3", seed=1, width=9, plain_jumps=False), show_due],
        "views-1": [sm.trails(seed=1).view(), show_due.view()],
        "engine-1": sm.Engine(threads=2, hash_mb=3, level=4, seed=5, algorithm="mcts"),
        "search-result-1": sm.SearchResult("d4", 0.5, False, ["d4", "e5"], 10, 2, 0.25),
        "match-settings-1": [sm.Entrant("textbook", name="slow", nodes=9), sm.Sprt(0, 5)],
        "external-1": sm.External(["bot", "--ugi"], options={"hash": 16}, timeout=3),
        "tournament-1": sm.tournament(["random", "textbook"], games=2, seed=1, depth=1),
        "samples-1": sm.research.self_play(agent, width=4, height=4, games=1, seed=1),
        "decisions-1": agent.search(sm.trails(seed=1, width=4, height=4)),
        "step-1": sm.VectorEnv("trails", 1, seed=1, walls=0, width=4, height=4).step([0]),
        "game-2": list(sm.read_games(SAMPLES / "record-2.smz")),
        "effects-1": [taken.effects("c3c4"), taken.effects("c3c3"), sm.Game(taken).click("f1")],
        "art-1": [sm.Geometry(show_due, 300), sm.Label("a", 1.0, 2.0, 0.5, 11.0, 0x9AA3C7)],
        "review-1": sm.Review(
            game=(game := sm.Game(show_due, seed=1)),
            moves=[sm.ReviewedMove(1, "a1a1", "red", 0.25, False, "a1a2", 0.125, "?")],
            chances=[sm.ReviewedChance(0, "roll:3", "red", -0.5)],
            loss={"red": 0.125, "blue": 0.0},
            luck={"red": -0.5, "blue": 0.0},
            lost_after=None,
            _report="A report.",
            _annotated=game,
        ),
        "weights-1": sm.training.from_arrays("cardmaze", tiny, feature_set=1),
        "training-1": [
            sm.training.History([sm.training.Losses(4096, 0.5, None, 0.25, None)]),
            sm.training.Examples(*(np.arange(it) for it in range(5))),
        ],
        "session-1": [session := sm.Session(show_due, blue="human", seed=1), session.view],
        "studies-1": [
            sm.SolvedMoves(show_due, [sm.SearchResult("a1a1", 0.5, False, ["a1a1"], 10, 2, 0.25)]),
            sm.Puzzles([sm.Puzzle(show_due, "a1a1", ["a1a1"], 1, 2, "A caption.", str(game))]),
        ],
        "errors-1": [refusal(sm.Game.parse, "["), refusal(sm.Game.load, "no file")],
    }


def refusal(call, argument):
    with pytest.raises(sm.Error) as caught:
        call(argument)
    return caught.value


def contents(value):
    """All that can be seen of a value."""
    if isinstance(value, sm.SessionView):
        # Its picture and its words may improve.
        return value.position, value.moves, value.settings
    if dataclasses.is_dataclass(value):
        # What a dataclass does not compare, such as the time of a move, differs from run to run.
        names = [field.name for field in dataclasses.fields(value) if field.compare]
        return type(value), {name: contents(vars(value)[name]) for name in names}
    if isinstance(value, list):
        return [contents(it) for it in value]
    return (value.dtype, value.tolist()) if isinstance(value, np.ndarray) else repr(value)


def test_the_listing_is_current():
    recorded, found = LISTING.read_text().splitlines(), listing()
    assert [line for line in recorded if line not in found] == [], "changed or removed"
    assert [line for line in found if line not in recorded] == [], "new: run `make api`"


@pytest.mark.parametrize("name", pickled_objects())
def test_old_pickles_load(name):
    old = pickle.loads((SAMPLES / f"{name}.pickle").read_bytes())
    assert contents(old) == contents(pickled_objects()[name])


def test_every_public_class_is_in_an_old_pickle():
    """Pickles name private modules, so the samples are what keeps a class from moving."""
    found = set()

    class Recorder(pickle.Unpickler):
        def find_class(self, module, name):
            found.add(item := super().find_class(module, name))
            return item

    for path in SAMPLES.glob("*.pickle"):
        Recorder(io.BytesIO(path.read_bytes())).load()
    public = {
        getattr(module, name)
        for module in (sm, sm.research, sm.training)
        for name in module.__all__
    }
    classes = {it for it in public if inspect.isclass(it) and not issubclass(it, sm.Error)}
    # Data is kept in its files, and refuses to be pickled.
    assert classes - found == {sm.training.Data}


def test_a_newer_engine_pickle_is_refused():
    with pytest.raises(sm.Error, match="newer"):
        sm.Engine(hash_mb=1).__setstate__({"version": 2})


if __name__ == "__main__":
    LISTING.write_text("\n".join(listing()) + "\n")
    for name, value in pickled_objects().items():
        if not (path := SAMPLES / f"{name}.pickle").exists():
            path.write_bytes(pickle.dumps(value, protocol=4))
