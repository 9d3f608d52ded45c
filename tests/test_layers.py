"""Imports point one way, and each command loads only what it needs."""

import ast
import subprocess
import sys

import pytest
from helpers import ROOT

import gofish

LAYERS = """
    errors system engine notation
    players match record saves ui parity arena cli __main__
""".split()  # noqa: SIM905
RULES = ("errors", "engine")
MODULES = [path for path in ROOT.glob("gofish/**/*.py") if path != ROOT / "gofish/__init__.py"]


def layer_of(path):
    return path.relative_to(ROOT / "gofish").parts[0].removesuffix(".py")


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def test_imports_point_one_way():
    assert {layer_of(path) for path in MODULES} == set(LAYERS)
    for path in MODULES:
        for top, *inner in imports_of(path):
            if top == gofish.__name__ and inner != ["__version__"]:
                assert LAYERS.index(inner[0]) <= LAYERS.index(layer_of(path)), (path, inner)


def test_the_rules_use_only_the_standard_library_and_never_print():
    for path in (path for path in MODULES if layer_of(path) in RULES):
        assert {top for top, *_ in imports_of(path)} <= {"gofish", *sys.stdlib_module_names} - {
            "sys"
        }
        assert "print(" not in path.read_text("utf-8")


def test_playing_imports_nothing_that_is_posix_only():
    posix_only = {"fcntl", "grp", "pty", "pwd", "resource", "termios", "tty"}
    assert not posix_only & {top for path in MODULES for top, *_ in imports_of(path)}


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [
        ("classic", ("rich", "textual", "dataclasses", "shutil", "gofish.players.expert")),
        ("play", ("rich", "textual", "gofish.parity", "gofish.system.signals")),
    ],
)
def test_a_command_loads_only_what_it_needs(command, unwanted):
    script = f"import sys, gofish.cli; gofish.cli.main([{command!r}]); print(*sys.modules)"
    out = subprocess.run([sys.executable, "-c", script], input=b"", capture_output=True).stdout
    loaded = set(out.decode().split())
    assert "gofish.engine.game" in loaded and not loaded.intersection(unwanted)
