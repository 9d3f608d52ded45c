"""`gofish grade`: its reports and its options."""

import csv
import shlex
import subprocess
import tempfile
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import (
    CPP,
    GOFISH,
    ROOT,
    STEPS,
    built,
    changed,
    linux_only,
    one_line,
    shell,
    written,
)

from gofish.programs.legacy import FISH_C, build_game

pytestmark = [linux_only, pytest.mark.usefixtures("small_exam")]

C = FISH_C.read_text()
TYPO = changed(C, "Guess again", "Go again")
PARTS = ["play", "wording", "finishing", "sessions", "exactness"]


def test_names_stay_text_everywhere(gofish):
    names = ["=1+1", "<x>&\x1b[2J", "@Zoë,\n[red]", shell("echo '\a]]>' >&2; exit 3"), built()]
    done = gofish("grade", *names, "--sessions", 0, "--csv", "g.csv", "--junit", "g.xml")
    shown = [
        name.replace("\x1b", r"\x1b").replace("\n", r"\n").replace("\a", r"\x07") for name in names
    ]
    table, feedback = done.out.split("\n\n", 1)
    assert all(row.startswith(name) for row, name in zip(table.split("\n")[1:], shown, strict=True))
    assert feedback.count("\n=== ") == 5 and "\x1b" not in done.out and "\a" not in done.out
    rows = list(csv.DictReader(Path("g.csv").read_text("utf-8").splitlines()))
    assert [row["name"] for row in rows] == ["'=1+1", shown[1], f"'{shown[2]}", *shown[3:]]
    assert [row["score"] for row in rows] == ["0.00", "0.00", "0.00", "0.00", "1.00"]
    suites = ElementTree.parse("g.xml").findall("testsuite")
    assert [suite.get("name") for suite in suites] == shown
    assert [len(suite.findall("testcase/failure")) for suite in suites] == [1, 1, 1, 1, 0]


def test_every_report_shows_the_parts_and_the_flags(gofish):
    names = [written("zoë.c", TYPO), written("lazy.c", C)]
    done = gofish("grade", *names, "--sessions", 0, "--csv", "g.csv", "--bom", "--junit", "g.xml")
    head, first, second = (row.split() for row in done.out.splitlines()[:3])
    assert (
        head == ["submission", "score", "task", "verdict"]
        and first[1] < "1"
        and second[1:3] == ["1.00", "!"]
    )
    assert "need a look before they are released: 2 of 2." in done.out
    assert Path("g.csv").read_bytes().startswith(b"\xef\xbb\xbfname,score,verdict,first_finding,")
    typo, lazy = csv.DictReader(Path("g.csv").read_text("utf-8-sig").splitlines())
    assert (typo["name"], typo["play"]) == ("zoë.c", "1.00")
    assert "untouched starter" in lazy["attention"] and float(typo["wording"]) < 1
    timed = [node for node in ElementTree.parse("g.xml").iter() if node.tag.startswith("test")]
    assert len(timed) == 5 and all(float(node.get("time")) > 0 for node in timed)


def test_feedback_is_for_one_student_and_its_commands_show_the_faults_again(gofish):
    crashes = changed(STEPS[4].read_text(), "self._console.show_hand(", "self.oops(")
    written("class/ann/fish.py", crashes)
    with zipfile.ZipFile("class/bo.zip", "w") as archive:
        archive.writestr(
            "bo/game.c", changed(TYPO, *("what?", "Eh?", "win!!!", "wins", "Empty", "No"))
        )
    written("class/cy/fish.c", TYPO)
    written("class/di/fish.c", "int main() { return missing(); }")
    names = ["class/ann", "class/bo.zip", "class/cy/fish.c", "class/di/fish.c"]
    assert "Finding" not in gofish("grade", *names, "--sessions", 0, "--feedback", "out").out
    texts = {path.name: path.read_text("utf-8") for path in sorted(Path("out").iterdir())}
    assert list(texts) == [f"{n}.feedback.txt" for n in ("ann", "bo.zip", "cy-fish.c", "di-fish.c")]
    for name, text in zip(names, texts.values(), strict=True):
        assert [other for other in names if other in text] == [name]
        assert tempfile.gettempdir() not in text and str(ROOT) not in text.replace("python", "")
    ann, bo, cy, di = texts.values()
    assert 'File "fish.py"' in ann and "undefined reference to `missing'" in di
    assert bo.count("Finding ") == 3 and "of 4" in bo and all(part in bo for part in PARTS)
    for text, shown in ((ann, "AttributeError"), (bo, "Go again"), (cy, "Go again")):
        command = next(line for line in text.splitlines() if line.startswith("  gofish "))
        again = gofish(*shlex.split(command)[1:])
        assert again.status == 1 and shown in again.out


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
    assert "grade --reference answer.c --timeout 1 ./mine --replay" in old["faults"][0]["replay"]


def test_a_replay_leaves_the_seed_of_the_reference_to_be_filled_in(grade):
    reference = f"{build_game()} {{seed}}"
    [one] = grade(built("Guess again", "Go again"), "--reference", reference)
    assert reference in shlex.split(one["faults"][0]["replay"])


def test_the_files_are_written_even_if_nobody_reads_the_table():
    words = ["grade", "true", "--sessions", "0", "--csv", "g.csv", "--junit", "g.xml"]
    with subprocess.Popen([*GOFISH, *words], stdout=subprocess.PIPE) as child:
        child.stdout.close()
    assert "true,0.00" in Path("g.csv").read_text() and ElementTree.parse("g.xml")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--csv", "g", "--junit", "g", "bo.c"], "will not overwrite g"),
        (["--junit", "nowhere/g.xml", "bo.c"], "folder is missing"),
        (["--csv", ".", "bo.c"], "not an ordinary file"),
        (["--build", "make", "bo.c"], "--build needs --run"),
        (["--run", "'open", "bo.c"], "cannot split"),
        (["--bom", "bo.c"], "--bom is for"),
        (["--replay", "1:n", "bo.c", "cy.c"], "one submission"),
        (["--feedback", "/dev/null/x", "bo.c"], "cannot make"),
        (["--reference", "true", "bo.c"], "ignores the seed"),
        (["--reference", "sleep 99", "--timeout", 1, "bo.c"], "the reference hangs"),
        (["--sessions", 10_001, "bo.c"], "from 0 to 10000"),
    ],
)
def test_bad_options_are_refused_before_any_grading(short_limits, gofish, words, cause):
    one_line(gofish("grade", *words), 2, cause)


def test_a_missing_compiler_is_no_students_fault(gofish, monkeypatch):
    monkeypatch.setenv("CXX", "no-such-c++")
    one_line(gofish("grade", written("ann.cpp", CPP), "--sessions", 0), 2, "name one in CXX")


def test_a_full_disk_is_named(grade, monkeypatch):
    written("full", "#!/bin/sh\necho 'as: No space left on device' >&2; exit 1")
    Path("full").chmod(0o755)
    monkeypatch.setenv("CXX", "./full")
    assert "No space left" in grade(written("ann.cpp", CPP))[0]["attention"][0]
