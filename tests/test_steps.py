"""The case study's five programs."""

import ast
import io
import sys
from contextlib import redirect_stdout
from unittest.mock import patch

import pytest
from helpers import STEPS, python_command

from gofish.parity.command import Command
from gofish.parity.compare import Pair
from gofish.parity.goldens import load_fingerprints
from gofish.parity.harness import Plan, play
from gofish.parity.sessions import Ending, Run

each_step = pytest.mark.parametrize("path", STEPS, ids=lambda path: path.stem)


class InThisProcess:
    """A step as a candidate, without the cost of starting Python for each session."""

    def __init__(self, path):
        self.code = compile(path.read_text(), path, "exec")

    def run(self, session):
        keyboard, ending = io.TextIOWrapper(io.BytesIO(session.typed)), Ending.GAME_OVER
        with (
            patch.multiple(sys, stdin=keyboard, argv=["fish", str(session.seed)]),
            redirect_stdout(io.StringIO()) as screen,
        ):
            try:
                exec(self.code, {"__name__": "__main__"})
            except SystemExit:
                ending = Ending.INPUT_ENDED
        return Run(screen.getvalue().encode(), ending)


def test_there_are_five_small_programs_that_stand_alone():
    assert [path.name[:2] for path in STEPS] == ["1_", "2_", "3_", "4_", "5_"]
    for text in (path.read_text() for path in STEPS):
        nodes = list(ast.walk(ast.parse(text)))
        modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
        modules += [node.names[0].name for node in nodes if isinstance(node, ast.Import)]
        assert {module.split(".")[0] for module in modules} <= sys.stdlib_module_names
        assert text.count("\n") <= 400


@pytest.mark.parametrize(
    ("smell", "last_step"),
    [("goto", 1), ("E_JUNK", 1), ("global ", 2), ("NRANK", 2), ("printf", 3), ("table", 4)],
)
def test_each_smell_goes_at_its_own_step(smell, last_step):
    code = [path.read_text().split('"""', 2)[2] for path in STEPS]
    having = [number for number, text in enumerate(code, start=1) if smell in text]
    assert having[-1] == last_step


@each_step
def test_a_step_passes_the_goldens_as_a_command(gofish, path):
    done = gofish("parity", "--quick", "--candidate", python_command(path))
    assert done.status == 0 and "Warning" not in done.out, done.out


@pytest.mark.sweep
@each_step
def test_a_step_matches_the_fingerprints_and_generated_sessions(untraced, path):
    plan = Plan(Pair(Command.legacy(), InThisProcess(path)), load_fingerprints(), 50, seed=1)
    assert [result.difference for result in play(plan, jobs=0)] == [None] * 307
