"""Imports point one way, and each command loads only what it needs."""

import ast
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest
from helpers import ROOT

from gofish.harness.compare.play import Plan, play
from gofish.harness.compare.runs import Fault
from gofish.harness.parity.check import run_check
from gofish.harness.parity.port import Port
from gofish.harness.parity.sessions import GamePair, Part, Session
from gofish.harness.report.advice import Invocation
from gofish.harness.report.results import report_on

ENGINE = {"errors", "engine"}
PORT = ENGINE | {"players", "console", "classic"}
HARNESS = {"system", "harness", "compare", "programs", "parity", "report", "grading"}
MAY_IMPORT = {
    "errors": set(),
    "engine": ENGINE,
    "players": ENGINE | {"players"},
    "console": {"errors"},
    "classic": PORT,
    "system": {"errors", "system"},
    "harness": set(),
    "compare": {"errors", "system", "compare"},
    "programs": {"errors", "system", "programs"},
    "safety_net": {"errors", "system", "compare", "programs", "safety_net"},
    "table": PORT | {"system", "table"},
    "arena": PORT | {"system", "arena"},
    "parity": PORT | HARNESS - {"report", "grading"},
    "report": PORT | HARNESS - {"grading"},
    "grading": PORT | HARNESS,
    "cli": PORT | HARNESS | {"safety_net", "table", "arena", "cli", "__version__"},
    "__main__": {"cli"},
}
MODULES = [path for path in ROOT.glob("gofish/**/*.py") if path != ROOT / "gofish/__init__.py"]
POSIX_DRIVER = ROOT / "gofish/table/screen/posix_driver.py"  # never imported on Windows
POSIX_ONLY = {"fcntl", "grp", "pty", "pwd", "resource", "termios", "tty"}

# The libraries are loaded first, for this system. Then what Windows lacks is taken away.
AS_ON_WINDOWS = f"""
import os, select, signal, sys
import multiprocessing.connection, platformdirs, random, shutil, subprocess, tempfile
import rich.console, textual.app, textual.widgets
sys.modules.update(dict.fromkeys({POSIX_ONLY}))
for module, names in (
    (os, "environb fork getuid killpg setsid sched_getaffinity O_DIRECTORY"),
    (select, "PIPE_BUF poll"),
    (signal, "SIGALRM SIGCONT SIGHUP SIGKILL SIGPIPE SIGQUIT SIGTSTP setitimer pthread_sigmask"),
):
    for name in names.split():
        vars(module).pop(name, None)
for name in sys.argv[1:]:
    __import__(name)
"""


def layer_named(names):
    """The layer of a module, from the names that follow `gofish`. The harness has five."""
    first, second = [*names, "__init__"][:2]
    return second if first == "harness" and second != "__init__" else first


def layer_of(path):
    return layer_named(path.relative_to(ROOT / "gofish").with_suffix("").parts)


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def errors_on_windows(layers, *others):
    paths = [path.relative_to(ROOT) for path in MODULES if layer_of(path) in layers]
    paths = [path for path in paths if ROOT / path != POSIX_DRIVER]
    names = [".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in paths]
    command = [sys.executable, "-c", AS_ON_WINDOWS, *names, *others]
    return subprocess.run(command, capture_output=True, text=True).stderr


def test_few_modules_lie_at_the_top():
    assert len(list(ROOT.glob("gofish/*.py"))) <= 5


def test_imports_point_one_way_and_peers_do_not_import_each_other():
    assert {layer_of(path) for path in MODULES} == set(MAY_IMPORT)
    for path in MODULES:
        used = {layer_named(inner) for top, *inner in imports_of(path) if top == "gofish"}
        assert used <= MAY_IMPORT[layer_of(path)], path


@pytest.mark.parametrize(
    "module", ["harness.compare.tally", "harness.parity.check", "grading.score"]
)
def test_verdicts_and_scores_use_nothing_from_the_report(module):
    script = f"import sys, gofish.{module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert module in loaded and "harness.report" not in loaded


@pytest.mark.parametrize("ending", [{"output": b"?"}, {"status": -11, "fault": Fault.CRASH}])
def test_a_report_runs_nothing_and_decides_nothing(ending):
    """Were `report` to do either, taking its programs and its findings away would show."""
    broken = SimpleNamespace(run=lambda s: Port().run(s)._replace(**ending), examine=lambda s, r: r)
    plan = Plan(GamePair(Port(), broken), [Session(b"n\n", 1, part=Part.FINGERPRINTS)])
    check = run_check(plan, play(plan, jobs=0), 0)
    check.plan = plan._replace(pair=GamePair(None, None))
    report = report_on(check, Invocation())
    assert report.findings.pop()
    fields = report.as_json("gofish")
    assert (check.status, fields["parity"], fields["fingerprints"]["failed"]) == (1, False, 1)


def test_the_core_has_no_word_of_the_game():
    paths = list(ROOT.glob("gofish/harness/compare/*.py"))
    assert paths
    for path in paths:
        text = path.read_text("utf-8").replace("gofish", "")
        assert not re.search(r"(?i)fish|card|golden|shim|rank", text), path


def test_the_port_uses_only_the_standard_library_and_only_its_console_prints():
    for path in (path for path in MODULES if layer_of(path) in PORT):
        used = {top for top, *_ in imports_of(path)}
        assert used <= {"gofish", *sys.stdlib_module_names}
        assert "sys" not in used or path.name == "console.py"
        assert "print(" not in path.read_text("utf-8")


def test_importing_the_package_loads_only_the_port():
    script = "import sys, gofish; print(*sys.modules)"
    names = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name.split(".")[1] for name in names if name.startswith("gofish.")} == PORT


def test_playing_imports_nothing_that_is_posix_only():
    commands = [f"gofish.cli.{name}" for name in ("play", "classic", "rules", "replay", "arena")]
    assert errors_on_windows(PORT | {"table", "arena"}, *commands) == ""
    playing = [path for path in MODULES if layer_of(path) in PORT | {"table"}]
    playing.remove(POSIX_DRIVER)
    assert not POSIX_ONLY & {top for path in playing for top, *_ in imports_of(path)}


def test_the_same_check_finds_that_the_harness_does():
    assert "import of resource halted" in errors_on_windows({"parity"})


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [
        ("classic", ("rich", "textual", "dataclasses", "shutil", "gofish.players.expert")),
        ("play", ("rich", "textual", "gofish.harness", "gofish.system.signals", "clang")),
    ],
)
def test_a_command_loads_only_what_it_needs(command, unwanted):
    script = f"""
import argparse, sys
argparse.HelpFormatter("", width=80)  # what this loads depends on the version of Python
before = set(sys.modules)
import gofish.cli
gofish.cli.main([{command!r}])
print(*sys.modules.keys() - before)
"""
    out = subprocess.run([sys.executable, "-c", script], input=b"", capture_output=True).stdout
    loaded = set(out.decode().split())
    assert "gofish.engine.game" in loaded and not loaded.intersection(unwanted)
