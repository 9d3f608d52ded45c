import io
import os
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from gofish.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Worker processes start in a test's own folder, and must still write their coverage here.
os.environ.setdefault("COVERAGE_FILE", str(Path.cwd() / ".coverage"))
os.environ.setdefault("COVERAGE_RCFILE", str(Path.cwd() / "pyproject.toml"))


class Done(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def private_folders(tmp_path, tmp_path_factory, monkeypatch):
    """No test touches the user's saved games or cache."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)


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
        data = typed.encode() if isinstance(typed, str) else typed
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        try:
            status = main([str(arg) for arg in args])
        except SystemExit as stop:
            status = stop.code
        return Done(status, *capfd.readouterr())

    return run


@pytest.fixture
def check(gofish):
    """A quick parity check of a candidate."""

    def run(candidate, *options):
        return gofish("parity", "--quick", "--candidate", candidate, *options)

    return run
