"""`gofish grade`, from end to end, and its options."""

import csv
import errno
import shlex
import subprocess
from pathlib import Path
from unittest.mock import Mock
from xml.etree import ElementTree

import pytest
from helpers import (
    CPP,
    ROOT,
    built,
    changed,
    folder,
    one_line,
    shell,
    written,
    zipped,
)

from gofish.harness.programs.legacy import FISH_C, build_game

pytestmark = pytest.mark.usefixtures("small_exam", "facts_in_this_process")

C = FISH_C.read_text()
TYPO = changed(C, "Guess again", "Go again")


def test_a_class_is_graded_and_the_commands_in_its_feedback_show_the_faults_again(
    gofish, monkeypatch
):
    names = [written("class/ann/fish.c", TYPO), zipped({"a.c": "int main() { return lost(); }"})]
    names += [built('"what?', '"what? '), folder({"a.py": "import gmae"}, "di")]
    reports = ["--csv", "g.csv", "--junit", "g.xml", "--feedback", "out"]
    done = gofish("grade", *names, "--no-strict", "--sessions", 0, *reports)
    rows = list(csv.DictReader(Path("g.csv").read_text().splitlines()))
    verdicts = ["prints something else", "does not compile", "white space only", "crashes"]
    assert done.status == 1 and [row["verdict"] for row in rows] == verdicts
    assert "Finding" not in done.out and len(ElementTree.parse("g.xml").getroot()) == 4
    assert [row["language"] for row in rows] == ["C", "C", "", "Python"]
    assert "keeps most of the starter" in rows[0]["attention"]
    unbuilt, ann, di, _ = (path.read_text() for path in sorted(Path("out").iterdir()))
    assert "`lost'" in unbuilt and 'File "a.py"' in di and "gofish-" not in unbuilt + di
    command = next(line for line in ann.splitlines() if line.startswith("  gofish "))
    monkeypatch.chdir("class/ann")
    assert command.startswith("  gofish parity --candidate fish.c --replay ")
    assert "+ candidate   Go again" in gofish(*shlex.split(command)[1:]).out


def test_with_a_reference_the_unchanged_game_is_flagged_and_the_replay_keeps_its_seed(grade):
    reference = f"{Path(built('Guess again', 'Go again')).rename('answer').absolute()}"
    [one] = grade(f"{build_game()} {{seed}}", "--reference", reference)
    assert "not attempted" in one["attention"][-1]
    assert "fish.c" not in one["faults"][0]["title"]
    assert f"{build_game()} {{seed}}" in shlex.split(one["faults"][0]["replay"])


@pytest.mark.sweep
def test_a_teachers_changed_game_as_the_reference(grade):
    answer = ["patch", "-s", "-o", "answer.c", FISH_C, ROOT / "docs/steps/lucky-ask.diff"]
    subprocess.run(answer, check=True)
    slip = "your hand is", "you hold"
    slipped = written("slip.c", changed(Path("answer.c").read_text(), *slip))
    half = written("half.c", changed(C, ", so draw again", ""))
    new, slipped, half, old = grade(
        "answer.c", slipped, half, built(*slip), "--reference", "answer.c"
    )
    assert new["score"] == 1 and old["score"] < 0.6
    flags = ["not attempted" in str(one["attention"]) for one in (new, slipped, half, old)]
    assert flags == [False, False, False, True]
    replay = old["faults"][0]["replay"]
    assert "grade --reference answer.c --timeout 1 " in replay and " ./mine --replay" in replay


def test_the_files_are_written_even_if_nobody_reads_the_table(gofish, monkeypatch):
    monkeypatch.setattr("gofish.cli.grade.print", Mock(side_effect=BrokenPipeError), raising=False)
    assert gofish("grade", "true", "--sessions", 0, "--csv", "g.csv").status == 2
    assert "true,0.00" in Path("g.csv").read_text()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--csv", "g", "--junit", "g", "bo.c"], "will not overwrite g"),
        (["--junit", "nowhere/g.xml", "bo.c"], "folder is missing"),
        (["--csv", ".", "bo.c"], "not an ordinary file"),
        (["--build", "make", "bo.c"], "--build needs --run"),
        (["--run", "'open", "bo.c"], "cannot split"),
        (["--build", "gmake99", "--run", "./a {seed}", "bo.c"], "there is no program gmake99"),
        (["--bom", "bo.c"], "--bom is for"),
        (["--replay", "1:n", "bo.c", "cy.c"], "one submission"),
        (["--feedback", "/dev/null/x", "bo.c"], "is no folder"),
        (["--reference", "true {seed}", "--sessions", 0, "bo.c"], "ignores the seed"),
        (
            ["--reference", shell("sleep 99"), "--timeout", 1, "--sessions", 0, "bo.c"],
            "the reference hangs",
        ),
        (["--sessions", 10_001, "bo.c"], "from 0 to 10000"),
    ],
)
def test_bad_options_are_refused_before_any_grading(short_limits, gofish, words, cause):
    one_line(gofish("grade", *words), 2, cause)


def test_a_missing_compiler_is_no_students_fault(gofish, monkeypatch):
    monkeypatch.setenv("CXX", "no-such-c++")
    one_line(gofish("grade", written("ann.cpp", CPP), "--sessions", 0), 2, "name one in CXX")


def test_a_full_disk_is_no_students_fault(gofish, monkeypatch, grading_in_this_process):
    full = OSError(errno.ENOSPC, "No space left on device")
    monkeypatch.setattr("gofish.system.limits.TemporaryFile", Mock(side_effect=full))
    one_line(gofish("grade", written("ann.c", "("), "--sessions", 0), 2, "the disk is full")
