import gc
import io
import json
import os
import sys
from dataclasses import asdict
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from helpers import written
from hypothesis import settings

from gofish.cli import main
from gofish.system.confinement import why_not_available

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Workers start in a test's own folder, and must still write their coverage here.
os.environ.setdefault("COVERAGE_FILE", str(Path.cwd() / ".coverage"))
os.environ.setdefault("COVERAGE_RCFILE", str(Path.cwd() / "pyproject.toml"))
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or numpy's threads spin in every process that loads it

if sys.platform == "win32":  # these need a C compiler, make, signals or a pseudo-terminal
    collect_ignore = """
        harness grading system arena
        cli/test_trouble.py players/test_tuning.py table/screen/test_terminal.py
        test_checkout.py test_classic.py test_docs.py test_layers.py test_steps.py
    """.split()  # noqa: SIM905


def pytest_collection_finish():
    gc.freeze()  # or every forked worker would copy all of pytest's memory, just to collect garbage


def unconfined_if_need_be():
    return ["--unconfined"] if why_not_available() else []


class Done(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """One for the whole run, so that fish.c is not compiled again by each of pytest's workers."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(autouse=True)
def private_folders(tmp_path, shared_folder, monkeypatch):
    """No test touches the user's saved games or cache."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "state"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(shared_folder / "cache"))
    for name in ("NO_COLOR", "MAKEFLAGS", "MFLAGS", "MAKELEVEL", "ARGS"):  # or make passes them on
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def repeatable_seeds(monkeypatch):
    """A game or a check that is given no seed gets the same ones in every run of a test."""
    monkeypatch.setattr("gofish.engine.chance.os", SimpleNamespace(urandom=Random(1).randbytes))


@pytest.fixture
def short_limits(monkeypatch):
    """For programs that never end: each time limit is a fifth of what was asked for."""
    from gofish.system import limits

    deadline = limits.Deadline
    monkeypatch.setattr(limits, "Deadline", lambda seconds, pid: deadline(seconds / 5, pid))


@pytest.fixture
def untraced():
    """For tests that play thousands of games, which measuring coverage would slow fivefold."""
    tracer = sys.gettrace()
    sys.settrace(None)
    yield
    sys.settrace(tracer)


@pytest.fixture
def gofish(monkeypatch, capfd):
    """Run the command line in this process."""

    def run(*args, typed=b""):
        if args[:1] == ("grade",):
            args = (*args, *unconfined_if_need_be())
        data = typed.encode() if isinstance(typed, str) else typed
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        try:
            status = main([str(arg) for arg in args])
        except SystemExit as stop:
            status = stop.code
        return Done(status, *capfd.readouterr())

    return run


@pytest.fixture(scope="session")
def some_goldens():
    from gofish.harness.parity.goldens import load_goldens

    names = "no-input", "input-ends-mid-line", "junk-lines", "seed-zero"
    return [golden for golden in load_goldens() if golden.path.stem in names]


@pytest.fixture
def facts_in_this_process(monkeypatch):
    """The design is read without a child process, which takes a fifth of a second to start."""
    from gofish.grading.smells.child import read_facts
    from gofish.harness.programs.finding import Code
    from gofish.system.processes import Finished

    def run(folder, module, arguments):
        root, *files = map(Path, arguments)
        return Finished(json.dumps(asdict(read_facts(Code(root, files)))).encode(), b"", 0)

    monkeypatch.setattr("gofish.harness.programs.build_folder.BuildFolder.run_own_module", run)


@pytest.fixture
def grading_in_this_process(monkeypatch):
    """For a test that patches the grading: a worker that is spawned, as on a Mac, sees no patch."""

    def results(work, items, jobs):
        for index, item in enumerate(items):
            yield index, work(item)

    monkeypatch.setattr("gofish.grading.exam.results_as_they_come", results)
    monkeypatch.setattr("gofish.grading.exam.cap_file_sizes", lambda: None)


@pytest.fixture
def small_exam(request, monkeypatch, some_goldens):
    """Four goldens, two ordinary games and little shrinking show how a program is treated."""
    if not request.node.get_closest_marker("sweep"):
        for module in ("cli.parity", "grading.answers"):
            monkeypatch.setattr(f"gofish.{module}.load_goldens", lambda: list(some_goldens))
        monkeypatch.setattr("gofish.harness.compare.shrink.MAX_TRIES", 8)
        monkeypatch.setattr("gofish.harness.compare.narrow.RERUNS", 1)
    monkeypatch.setattr("gofish.grading.answers.load_fingerprints", list)
    monkeypatch.setattr("gofish.grading.games.GAMES_AT_EACH_LEVEL", 1)


@pytest.fixture
def check(gofish, small_exam):
    """A quick parity check of a candidate."""

    def run(candidate, *options):
        return gofish("parity", "--quick", "--candidate", candidate, *options)

    return run


@pytest.fixture
def compare(gofish, monkeypatch):
    """Compare two programs over a short input and a long one."""
    monkeypatch.setattr("gofish.harness.compare.narrow.RERUNS", 1)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    written("in/short", "a\n")
    written("in/long", "some text\n" * 300 + "and no newline")
    return lambda *words: gofish("compare", *words, "--inputs", "in")


@pytest.fixture
def grade(gofish):
    """Grade some hand-ins, and return their part of the JSON."""

    def run(*words):
        done = gofish("grade", "--sessions", 0, "--timeout", 1, "--no-strict", "--json", *words)
        grades = json.loads(done.out)["submissions"]
        assert done.status == any(grade["verdict"] != "parity" for grade in grades)
        return grades

    return run
