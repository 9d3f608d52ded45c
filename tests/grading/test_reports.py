"""The table, the CSV, the JUnit XML and the feedback, from grades that are written out."""

import csv
import io
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from helpers import written

from gofish.grading import gradebook, task
from gofish.grading.feedback import StudentsCheck, as_file, feedback_lines
from gofish.grading.grades import Grade, GradeVerdict
from gofish.grading.score import Parts
from gofish.harness.parity.transcript import parse_session
from gofish.harness.report.findings import Finding

CLEAN = {"gotos": 0, "defines": 0, "globals": 0, "classes": 4, "unparsed": 0}
CLEAN |= {"throws": 2, "catches": 1, "longest_function": 18}
RELEASED_COLUMNS = (
    "name,score,verdict,first_finding,findings,matched,total,not_played,attention,play,wording,"
    "finishing,sessions,exactness,gotos,defines,globals,classes,unparsed"
)


def fault(title):
    replay = ["grade", "--reference", "answer {seed}", "--replay", "1:n"]
    session = parse_session("1:")
    return Finding("candidate", "prints something else", title, session=session, replay=replay)


RIGHT = Grade("zoë.c", 1, "parity", [], 9, 0, 9, parts=Parts(1, 1, 1, 1, 1), design=CLEAN, task=[])
WRONG = Grade(
    *("bo", 0.5, "prints something else", [fault(f"slip {n}") for n in range(4)], 3, 0, 9),
    design=CLEAN,
    task=["gotos", "classes"],
    attention=["it is odd"],
    unsound=["a.c:3: An index is out of range."],
)
UNBUILT = Grade.unplayed("cy", 9, GradeVerdict.NO_BUILD, "a.c:1: error", b"a.c:1: error: oops")


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_the_table_has_the_score_the_task_and_the_reason_for_each_flag():
    assert list(gradebook.text_lines([RIGHT, WRONG, UNBUILT], seed=1)) == [
        "submission  score   task                     verdict",
        "zoë.c       1.00    met                      parity",
        "bo          0.50 !  not met: gotos, classes  prints something else: slip 0",
        "cy          0.00 !  not read                 does not compile",
        "",
        "Each was given 9 sessions, generated from --seed 1 or recorded.",
        "Rows that need a look before they are released: 2 of 3.",
        "! bo: it is odd",
        "! cy: it does not compile: a.c:1: error",
    ]


def test_an_unsound_program_does_not_pass_though_it_has_parity():
    assert RIGHT.passes and not replace(RIGHT, unsound=WRONG.unsound).passes


def test_the_csv_adds_its_columns_at_the_end():
    data = gradebook.as_csv([RIGHT, WRONG, UNBUILT], with_bom=True)
    assert data.startswith(f"\ufeff{RELEASED_COLUMNS},unsound,task,".encode())
    right, wrong, unbuilt = rows_of(data)
    assert [right[key] for key in ("name", "play", "task", "throws")] == ["zoë.c", "1.00", "", "2"]
    assert (wrong["findings"], wrong["task"], wrong["unsound"][:5]) == (
        "4",
        "gotos; classes",
        "a.c:3",
    )
    assert (unbuilt["task"], unbuilt["gotos"], unbuilt["not_played"]) == ("not read", "", "9")


def test_junit_has_a_failure_for_each_finding_and_each_unsound_line():
    suites = ElementTree.fromstring(gradebook.as_junit([RIGHT, WRONG], "gofish"))
    assert [len(suite.findall("testcase/failure")) for suite in suites] == [0, 5]
    assert [suite.get("tests") for suite in suites] == ["1", "5"]


def test_names_stay_text_everywhere():
    names = {"=1+1": "=1+1", "<x>&\x1b[2J": r"<x>&\x1b[2J", "@Zoë,\n[red]]>": r"@Zoë,\n[red]]>"}
    grades = [Grade.unplayed(name, 1, GradeVerdict.NO_START, name, b"\a") for name in names]
    shown = list(names.values())
    table = list(gradebook.text_lines(grades, seed=1))
    assert all(row.startswith(name) for row, name in zip(table[1:], shown, strict=False))
    assert "".join([*table, *feedback_lines(grades[1], "gofish")]).isprintable()
    cells = [row["name"] for row in rows_of(gradebook.as_csv(grades))]
    assert cells == ["'=1+1", shown[1], f"'{shown[2]}"]
    suites = ElementTree.fromstring(gradebook.as_junit(grades, "gofish"))
    assert [suite.get("name") for suite in suites] == shown


def test_feedback_is_for_one_student_and_shows_the_first_three_findings():
    right, wrong, unbuilt = (
        as_file(grade, StudentsCheck()).decode() for grade in (RIGHT, WRONG, UNBUILT)
    )
    assert "all that can be counted is met" in right and "zoë" not in wrong + unbuilt
    assert (
        wrong.count("Finding ") == 3 and "of 4" in wrong and all(p in wrong for p in Parts._fields)
    )
    assert "It asks for:\n  no goto\n  at least 3 classes" in wrong and "a.c:3: An index" in wrong
    assert "error: oops" in unbuilt and "task" not in unbuilt


@pytest.mark.parametrize(
    ("name", "check", "command"),
    [
        ("class/bo.cpp", StudentsCheck(), "gofish parity --candidate bo.cpp"),
        ("class", StudentsCheck(["--timeout", "9"]), "gofish parity --candidate . --timeout 9"),
        ("class/bo.zip", StudentsCheck(), "gofish parity --candidate ."),
        (
            "class/bo.zip",
            StudentsCheck(build='sh -c "javac *.java"', run="java Fish {seed}"),
            "sh -c 'javac *.java' && gofish parity --candidate 'java Fish {seed}'",
        ),
    ],
)
def test_a_feedback_file_has_a_command_for_the_students_machine(name, check, command):
    written("class/bo.cpp", ""), written("class/bo.zip", "")
    text = as_file(replace(WRONG, name=name), check).decode()
    assert f"\n  {command} --replay 1:\n" in text and "gofish grade" not in text


def test_with_a_reference_only_the_teacher_gets_a_command():
    assert "--replay" not in as_file(WRONG, StudentsCheck(is_possible=False)).decode()
    assert WRONG.as_json("gofish")["faults"][0]["replay"].startswith("gofish grade --reference")


def test_the_table_shows_the_language_only_where_a_class_is_mixed():
    def heading(*languages):
        grades = [replace(RIGHT, language=language) for language in languages]
        return next(gradebook.text_lines(grades, seed=1))

    assert "language" in heading("C++", "Python") and "language" not in heading("C++", "C++", "")


def test_a_hand_in_that_was_not_graded_has_no_score_and_is_no_pass():
    left = Grade.not_graded("di", 9)
    [row] = rows_of(gradebook.as_csv([left]))
    assert row["score"] == row["play"] == "" and "not graded" in row["attention"]
    assert ElementTree.fromstring(gradebook.as_junit([left], "gofish"))[0].get("failures") == "1"
    assert left.as_json("gofish")["score"] is None and not left.passes


def test_the_task_and_the_doubts_that_come_from_counts():
    assert task.unmet(CLEAN) == [] == list(task.doubts(CLEAN))
    short = {"globals": 1, "classes": 2, "catches": 0}
    assert task.unmet(CLEAN | short) == ["globals", "classes", "exceptions"]
    assert not list(task.doubts(CLEAN | {"defines": 40}))
    assert "keeps most" in next(task.doubts(CLEAN | {"gotos": 9, "globals": 10}))
    assert task.unmet(CLEAN, misses_the_end=True) == ["exit"]
    assert task.unmet(CLEAN | {"unparsed": 1}, misses_the_end=True) is None
