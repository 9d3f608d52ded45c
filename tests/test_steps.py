"""The case study's five programs."""

import ast
import io
import re
import subprocess
import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from unittest.mock import patch

import history
import practice
import pytest
from helpers import STEPS, python_command

from gofish.harness.compare.play import Plan, play
from gofish.harness.compare.runs import Run
from gofish.harness.parity.game_command import GameCommand
from gofish.harness.parity.generate import generate
from gofish.harness.parity.goldens import load_fingerprints, load_goldens
from gofish.harness.parity.sessions import GAME_OVER, INPUT_ENDED, GamePair

each_step = pytest.mark.parametrize("path", STEPS, ids=lambda path: path.stem)


class InThisProcess:
    """A step as a candidate, without the cost of starting Python for each session."""

    def __init__(self, source):
        self.code = compile(source, "fish.py", "exec")

    def run(self, session):
        keyboard, ending = io.TextIOWrapper(io.BytesIO(session.typed)), GAME_OVER
        with (
            patch.multiple(sys, stdin=keyboard, argv=["fish", str(session.seed)]),
            redirect_stdout(io.StringIO()) as screen,
        ):
            try:
                exec(self.code, {"__name__": "__main__"})
            except SystemExit:
                ending = INPUT_ENDED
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


@pytest.mark.sweep
@each_step
def test_a_step_passes_the_goldens_as_a_command(gofish, path):
    done = gofish("parity", "--quick", "--candidate", python_command(path))
    assert done.status == 0 and "Warning" not in done.out, done.out


@pytest.mark.sweep
@each_step
def test_a_step_matches_the_fingerprints_and_generated_sessions(untraced, path):
    pair = GamePair(GameCommand.fish_c(), InThisProcess(path.read_text()))
    plan = Plan(pair, load_fingerprints(), 50, partial(generate, 1))
    assert [result.difference for result in play(plan, jobs=0)] == [None] * 307


@pytest.fixture(scope="module")
def git(tmp_path_factory):
    folder = tmp_path_factory.mktemp("moves") / "history"
    history.build(folder)
    return lambda *words: subprocess.check_output(["git", *words], cwd=folder, text=True)


@pytest.mark.sweep
def test_the_history_passes_through_every_step_in_small_moves_that_say_why(git):
    for number, step in enumerate(STEPS, start=1):
        assert git("show", f"step-{number}:fish.py") == step.read_text()
    assert git("rev-list", "--max-parents=0", "main") == git("rev-parse", "step-1")
    assert git("rev-parse", "main") == git("rev-parse", "step-5")
    rows = git("log", "--numstat", "--format=", "step-1..").splitlines()
    sizes = sorted(sum(map(int, row.split()[:2])) for row in rows)
    assert len(sizes) >= 20 and sizes[-1] <= 100 and sizes[len(sizes) // 2] <= 50
    for message in git("log", "-z", "--format=%B", "step-1..").split("\0")[:-1]:
        name, why, what = message.strip().split("\n\n")
        assert ": " in name and why.endswith(".") and what.endswith(".")


@pytest.mark.parametrize("move", history.MOVES, ids=lambda move: move.stem[:2])
def test_a_moves_message_names_each_function_and_class_that_comes_or_goes(move):
    message, _, diff = move.read_text().partition("--- a/")
    added, removed = (set(re.findall(rf"(?m)^\{sign} *(?:def|class) (\w+)", diff)) for sign in "+-")
    words = {"__init__", *re.findall(r"\w+", message)}
    assert (added ^ removed) - words == set()


@pytest.mark.sweep
@pytest.mark.parametrize("back", range(len(history.MOVES)))
def test_every_move_has_parity(untraced, git, back):
    program = InThisProcess(git("show", f"main~{back}:fish.py"))
    cases = [golden.session for golden in load_goldens()] + load_fingerprints()
    plan = Plan(GamePair(GameCommand.fish_c(), program), cases, 10, partial(generate, back))
    assert [result.difference for result in play(plan, jobs=0)] == [None] * plan.size


def test_practice_gives_the_program_before_a_move_and_never_overwrites_it(git):
    text = "\n".join(practice.set_up(10, Path.cwd()))
    program = Path("10/fish.py")
    assert program.read_text() == git("show", f"main~{len(history.MOVES) - 9}:fish.py")
    assert "Extract Function: hear" in text and "def hear" not in text
    assert f"--candidate {program.absolute()}" in text and "moves/10-extract-function.diff" in text
    program.write_text("my work")
    assert "left as it is" in "".join(practice.set_up(10, Path.cwd()))
    assert program.read_text() == "my work"


@pytest.mark.parametrize("move", ["0", "99", "ten"])
def test_practice_refuses_a_move_that_there_is_not(monkeypatch, move):
    monkeypatch.setattr(sys, "argv", ["practice", move])
    with pytest.raises(SystemExit, match="a number from 1 to"):
        practice.main()
