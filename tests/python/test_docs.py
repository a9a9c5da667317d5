"""The samples in the README and in docs/ run as written."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import stalemaze as sm
from stalemaze._cli import main

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])


def script_of(page):
    """The page with all but its Python blanked out, so that tracebacks have its line numbers."""
    lines, indent = [], None
    for line in page.read_text(encoding="utf-8").splitlines():
        is_fence = line.strip().startswith("```")
        if is_fence:
            indent = line.index("`") if line.strip() == "```python" else None
        lines.append("" if is_fence or indent is None else line[indent:])
    return "\n".join(lines)


def commands_of(page):
    blocks = re.findall(r"(?s)```sh\n(.*?)```", page.read_text(encoding="utf-8"))
    return re.findall(r"(?m)^stalemaze (.*)$", "".join(blocks))


def pages(condition):
    return pytest.mark.parametrize("page", list(filter(condition, PAGES)), ids=lambda it: it.name)


@pages(lambda page: script_of(page).strip())
def test_python_samples(page, tmp_path):
    script = tmp_path / f"{page.stem}_samples.py"
    script.write_text(script_of(page), encoding="utf-8")
    env = {**os.environ, "PYTHONPATH": str(Path(sm.__file__).parents[1]), "MPLBACKEND": "agg"}
    run = subprocess.run(
        [sys.executable, script], cwd=tmp_path, env=env, capture_output=True, text=True, timeout=600
    )
    assert run.returncode == 0, run.stderr


@pages(commands_of)
def test_command_samples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = commands_of(page)
    assert [main(shlex.split(it, comments=True)) for it in commands] == [0] * len(commands)


def prose_of(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)$", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pages(lambda page: True)
def test_links_lead_somewhere(page):
    def is_broken(link):
        name, _, anchor = link.partition("#")
        target = page.parent / (name or page.name)
        return not target.exists() or (anchor and anchor not in anchors_of(target))

    links = re.findall(r'(?:\]\(|src=")(?!\w+:)([^)"\s]+)', prose_of(page))
    assert list(filter(is_broken, links)) == []
