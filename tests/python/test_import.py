"""What `import stalemaze` loads, and what happens without an extra."""

import subprocess
import sys

import pytest

import stalemaze as sm


def loaded_by(code):
    script = f"import sys; old = {{*sys.modules}}; {code}; print(*{{*sys.modules}} - old)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_playing_loads_only_the_standard_library():
    loaded = loaded_by("import stalemaze as sm; sm.Engine().search(sm.trails(), nodes=1); sm.Game")
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names == {"stalemaze"}


def test_the_import_itself_leaves_the_slow_modules_for_later():
    assert not loaded_by("import stalemaze") & {"dataclasses", "inspect", "numpy", "tqdm"}


def test_a_missing_extra_gives_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match=r"pip install 'stalemaze\[pandas\]'") as caught:
        sm.match("random", "random", games=2).to_frame()
    assert isinstance(caught.value, sm.Error)


def test_every_listed_name_exists_and_no_other():
    assert [name for name in sm.__all__ if getattr(sm, name, None) is None] == []
    assert not hasattr(sm, "chess")


def test_help_works_without_any_extra():
    hide = "sys.modules.update(dict.fromkeys(['anywidget', 'gymnasium', 'pandas', 'ray']))"
    loaded = loaded_by(f"{hide}; import pydoc; pydoc.render_doc('stalemaze')")
    assert "stalemaze._matches.match" in loaded
