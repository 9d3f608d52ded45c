"""A checkout survives being moved, being cloned on Windows, and new releases of its tools."""

import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from helpers import ROOT, written

# Like the real one, its environment has a command that works only where it was made.
FAKE_PYTHON = """#!/bin/sh
case $2 in
venv) echo made >>log; rm -rf .venv; mkdir -p .venv/bin; cp "$0" .venv/bin/python;;
pip) printf '#!/bin/sh\\ncd "%s" && echo dealt' "$PWD" >.venv/bin/gofish; chmod +x .venv/bin/*;;
esac
"""


def play(folder, python):
    command = ["make", "-s", "play", f"PYTHON={python}"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.fixture
def python():
    Path("first").mkdir()
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, "first")
        os.utime(f"first/{name}", (0, 0))  # the make of macOS compares whole seconds
    Path(written("python", FAKE_PYTHON)).chmod(0o755)
    return Path("python").absolute()


def test_make_play_mends_itself_after_a_move(python):
    assert [play("first", python).stdout for _ in range(2)] == ["dealt\n"] * 2
    assert Path("first/log").read_text() == "made\n"
    moved = Path("first").rename("Go Fish")
    os.utime(moved / ".venv/.play", (1, 1))
    assert play(moved, python).stdout == "dealt\n"
    assert (moved / "log").read_text() == "made\nmade\n"


def test_an_old_python_is_named_and_leaves_nothing_broken(python):
    done = play("first", "false")
    assert done.returncode and "needs Python 3.11 or later" in done.stderr
    assert not Path("first/.venv").exists()
    written("first/.venv/.home", str(Path("first").resolve()))  # its Python has since broken
    Path(written("first/.venv/bin/python", "#!/bin/sh\nexit 1")).chmod(0o755)
    assert play("first", python).stdout == "dealt\n"


def test_a_clone_with_autocrlf_keeps_scripts_and_goldens_as_they_are():
    names = [".ci/run", "Makefile", "golden/no-input.golden", "golden/INDEX", "legacy/fish.c"]
    for name in (".gitattributes", *names):
        written(f"origin/{name}", (ROOT / name).read_text())
    git = ["git", "-c", "user.name=A", "-c", "user.email=a@example.com"]
    for words in (["init"], ["add", "."], ["commit", "-m", "All"]):
        subprocess.run([*git, *words], cwd="origin", check=True)
    subprocess.run([*git, "clone", "-c", "core.autocrlf=true", "origin", "clone"], check=True)
    assert all(Path("clone", name).read_bytes() == (ROOT / name).read_bytes() for name in names)


def test_every_tool_is_pinned_and_the_package_asks_only_for_ranges():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pinned = re.findall(r"(?m)^([\w-]+)==", (ROOT / "constraints.txt").read_text())
    assert set(project["optional-dependencies"]["dev"]) <= set(pinned)
    assert not any("==" in requirement.partition(";")[0] for requirement in project["dependencies"])
