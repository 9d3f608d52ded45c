"""`gofish grade`."""

import csv
import json
import shlex
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import CPP, EVERY_RANK, built, changed, linux_only, one_line, shell, written

from gofish.system.compiler import FISH_C

pytestmark = linux_only

C = FISH_C.read_text()
STUB = "int main(void) { for (int i = 0; i < 1; i++); }"


@pytest.fixture(autouse=True)
def small_exam(request, monkeypatch):
    """Outside the sweep, the goldens are enough to show how a hand-in is treated."""
    if not request.node.get_closest_marker("sweep"):
        monkeypatch.setattr("gofish.grading.exam.load_fingerprints", list)


@pytest.fixture
def grade(gofish):
    def run(*words):
        done = gofish("grade", "--sessions", 5, "--timeout", 1, "--json", *words)
        grades = json.loads(done.out)["submissions"]
        assert done.status == any(grade["verdict"] != "parity" for grade in grades)
        return grades

    return run


@pytest.mark.sweep
def test_scores_rank_as_a_teacher_would(grade):
    names = [
        written("right.c", C),
        written("wording.c", changed(C, "your hand", "Your hand")),
        written("play.c", changed(C, "list[rand() % n]", "list[0]")),
        written("spaces.c", changed(C, '"%s ", label', '"%s", label', "what?", "what? ")),
        written(
            "three.c", changed(C, "what?", "What?", "Guess", "Go", "char\theard", "int\theard")
        ),
        written("stub.c", STUB),
        written("broken.c", changed(C, "greet();", "greet(")),
    ]
    grades = grade(*names)
    assert [one["name"] for one in grades] == names
    right, *one_slip, three, stub, broken = (one["score"] for one in grades)
    assert 1 == right > max(one_slip) >= min(one_slip) > three > stub > broken == 0
    assert [len(one["faults"]) for one in grades[:5]] == [0, 1, 1, 2, 3]
    assert (grades[3]["verdict"], grades[-1]["verdict"]) == ("white space only", "does not compile")
    assert any("error" in line for line in grades[-1]["faults"][0]["stderr"])


@pytest.mark.sweep
def test_a_whole_game_with_slips_beats_the_start_of_one_and_no_slip_raises_a_score(grade):
    typos = ("what?", "What?", "GO FISH!", "Go Fish!", "win!!!", "win!")
    transcript = subprocess.run(
        built(), input=f"n\n{EVERY_RANK * 60}".encode(), capture_output=True
    ).stdout
    Path("game.txt").write_bytes(transcript)
    typed, misdealt, *unfinished = (
        one["score"]
        for one in grade(
            written("typos.c", changed(C, *typos)),
            written("deal.c", changed(C, *typos, "NDEAL\t7", "NDEAL\t6")),
            written("quits.c", changed(C, "cast:\n", "cast: if (side == MACH) exit(0);\n")),
            written("aborts.c", changed(C, "cast:\n", "cast: if (side == MACH) abort();\n")),
            "cat game.txt",
        )
    )
    assert typed > misdealt and typed > max(unfinished) > min(unfinished) > 0.15


@pytest.mark.sweep
def test_the_seed_is_an_argument_only_if_need_be_and_the_replay_shows_the_same_fault(grade, gofish):
    takes = ("main()", "main(n, words) char **words;", "getpid()", "atoi(words[1])")
    refuses = ("main()", "main(n)", "greet();", "if (n > 1) exit(2); greet();")
    for change in (takes, refuses):
        program = Path(built(*change, "win!!!", "win!")).rename("their game")
        [fault] = grade(program)[0]["faults"]
        assert fault["title"] == "the wording of `... win!!!`"
        words = shlex.split(fault["replay"])
        assert " win!$" in gofish(*words[words.index("parity") :]).out


def test_a_bad_submission_never_stops_the_rest(short_limits, grade):
    Path("empty").mkdir()
    bad = {
        written("hang.c", "int main() { for (;;); }"): "hangs",
        written(
            "flood.c", '#include <stdio.h>\nint main() { for (;;) puts(""); }'
        ): "floods its output",
        written("no-main.c", "int x;"): "does not compile",
        "empty": "does not compile",
        "absent.c": "cannot be run",
        "'open": "cannot be run",
        written("notes.txt", "not a program"): "cannot be run",
        "sh absent.sh {seed}": "cannot be run",
    }
    grades = grade(*bad, built())
    assert [one["verdict"] for one in grades] == [*bad.values(), "parity"]


def test_a_folder_of_c_and_cpp_with_headers_and_litter(grade):
    written("my work/src/main.CPP", '#include "ranks.h"\n' + changed(CPP, "Ten = 9", "Ten = TEN"))
    written("my work/include/ranks.h", "#define TEN 9\n")
    written("my work/old.c", "helper(class) { return class; }")
    for litter in ("._main.cpp", "__MACOSX/a.cpp", "build/CMakeFiles/id.c"):
        written(f"my work/{litter}", "int main(")
    assert grade("my work/")[0]["score"] == 1


def test_a_folder_laid_out_as_a_project_says_what_was_built(grade):
    data = 'if (!fopen("data/rules.txt", "r")) abort(); greet();'
    written("work/main.c", '#include <fish/deep.hh>\n#include "lib/game.c"\n')
    written("work/lib/game.c", changed(C, "greet();", data))
    written("work/lib/other.C", "class Other {};")
    written("work/tests/test_deck.c", "int main() {}")
    for name in ("include/fish/deep.hh", "data/rules.txt", "fish.py"):
        written(f"work/{name}", "")
    work, script = grade("work", Path(written("script/fish.py", "")).parent)
    assert work["score"] == 1 and work["notes"][0] == "It was built from lib/other.C and main.c."
    assert "not fish.py" in work["warnings"][0]
    assert "a script needs a command" in script["faults"][0]["title"]


def test_each_runs_in_a_scratch_folder_of_its_own(grade):
    log = Path("folders").absolute()
    script = written("run.sh", f"pwd >>{log}; touch litter")
    grade(f"sh {script} {{seed}}", f"sh ./{script} {{seed}}")
    folders = set(log.read_text().split())
    assert len(folders) == 2 and not any(Path(folder).exists() for folder in folders)
    assert not Path("litter").exists()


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
    assert [row["score"] for row in rows] == ["0.00", "0.00", "0.00", "0.05", "1.00"]
    suites = ElementTree.parse("g.xml").findall("testsuite")
    assert [suite.get("name") for suite in suites] == shown
    assert [len(suite.findall("testcase/failure")) for suite in suites] == [1, 1, 1, 1, 0]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--csv", "ann.c", "bo.c"], "will not overwrite ann.c"),
        (["--csv", "g", "--junit", "g", "bo.c"], "will not overwrite g"),
        (["--junit", "nowhere/g.xml", "bo.c"], "folder is missing"),
        (["--csv", ".", "bo.c"], "not an ordinary file"),
        (["--sessions", 10_001, "bo.c"], "from 0 to 10000"),
    ],
)
def test_bad_options_are_refused_before_any_grading(gofish, words, cause):
    one_line(gofish("grade", *words), 2, cause)


def test_a_missing_compiler_is_no_students_fault(gofish, monkeypatch):
    monkeypatch.setenv("CXX", "no-such-c++")
    one_line(gofish("grade", written("ann.cpp", CPP), "--sessions", 0), 2, "name one in CXX")


def test_a_full_disk_is_named(grade, monkeypatch):
    written("full", "#!/bin/sh\necho 'as: No space left on device' >&2; exit 1")
    Path("full").chmod(0o755)
    monkeypatch.setenv("CXX", "./full")
    assert "No space left" in grade(written("ann.cpp", CPP))[0]["faults"][0]["title"]
