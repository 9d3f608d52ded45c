"""A checkout survives being moved, being cloned on Windows, and new releases of its tools."""

import re
import shutil
import subprocess
import tomllib
from pathlib import Path

from helpers import ROOT, written

# Like the real one, its environment has a command that works only where it was made.
FAKE_PYTHON = """#!/bin/sh
case $2 in
venv) echo made >>log; rm -rf .venv; mkdir -p .venv/bin; cp "$0" .venv/bin/python;;
pip) printf '#!/bin/sh\\ncd "%s" && echo dealt' "$PWD" >.venv/bin/gofish; chmod +x .venv/bin/*;;
esac
"""


def test_make_play_mends_itself_after_a_move():
    python = Path(written("python", FAKE_PYTHON)).absolute()
    python.chmod(0o755)
    Path("first").mkdir()
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, "first")

    def play(folder):
        out = subprocess.check_output(["make", "-s", "play", f"PYTHON={python}"], cwd=folder)
        return out, Path(folder, "log").read_text().count("made")

    assert [play("first"), play("first")] == [(b"dealt\n", 1)] * 2
    assert play(Path("first").rename("Go Fish")) == (b"dealt\n", 2)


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
    assert not any("==" in requirement for requirement in project["dependencies"])
