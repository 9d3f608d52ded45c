"""A report never lands on anyone's work."""

from pathlib import Path

import pytest
from helpers import one_line, written

from gofish.cli.report_targets import check_targets
from gofish.errors import SettingsError
from gofish.grading import gradebook
from gofish.grading.feedback import feedback_files
from gofish.grading.grades import Grade

MOODLE = "Ann Lee_1234567_assignsubmission_file_"


def grades(*names):
    return [Grade(name, 1, "parity", []) for name in names]


def feedback_for(*names):
    files = feedback_files(grades(*names), Path("out"))
    for path, content in files.items():
        written(path, content.decode())
    return [path.name.removesuffix(".feedback.txt") for path in files]


@pytest.mark.parametrize("option", ["--csv", "--junit", "--feedback"])
@pytest.mark.parametrize("work", ["class/Ann.java", "class/ann/fish.c"])
def test_a_forgotten_name_costs_nobody_their_work(gofish, option, work):
    written(work, "mine"), written("class/bo.c", "")
    one_line(gofish("grade", option, *sorted(Path("class").iterdir())), 2, "class/")
    files = {str(path): path.read_text() for path in Path("class").rglob("*") if path.is_file()}
    assert files == {work: "mine", "class/bo.c": ""}


@pytest.mark.parametrize(("option", "work"), [("--csv", "abe.c"), ("--feedback", "abe/.git/HEAD")])
def test_an_empty_hand_in_is_not_taken_for_the_name_of_a_report(gofish, option, work):
    written(f"class/{work}", ""), written("class/bo.c", "")
    one_line(gofish("grade", option, *sorted(Path("class").iterdir())), 2, "class/abe")


def test_only_an_earlier_report_of_the_same_kind_or_an_empty_file_is_replaced():
    feedback_for("ann.c")
    csv, xml, empty = Path("out/g.csv"), Path("out/g.xml"), Path(written("empty", ""))
    csv.write_bytes(gradebook.as_csv(grades("ann.c"), with_bom=True))
    xml.write_bytes(gradebook.as_junit(grades("ann.c"), "gofish"))
    older = Path(written("older.csv", "name,score,verdict,first_finding,findings\r\n"))
    for targets in ((csv, xml), (older, empty)):
        check_targets(*targets, Path("out"), "ann.c")
    marked = Path(written("marked.csv", "name,score,verdict,my mark\n"))
    pytests = Path(written("pytest.xml", "<testsuites><testsuite/></testsuites>"))
    for targets in ((xml, None), (None, csv), (marked, None), (None, pytests), (empty, empty)):
        with pytest.raises(SettingsError, match="will not overwrite"):
            check_targets(*targets, None, "ann.c")


def test_a_feedback_file_begins_with_the_students_name():
    long = f"class/{MOODLE}/{'a very long folder/' * 9}mine.c"
    assert feedback_for(long, "class/bo.zip")[0].startswith("Ann-Lee_1234567")
    assert feedback_for(f"all/{MOODLE}/part3.c")[0].startswith("Ann-Lee_1234567")
    assert feedback_for("/all/class/cy.c") == ["cy.c"]
    assert feedback_for("class/di/src/Fish.cpp") == ["di-src-Fish.cpp"]
    assert feedback_for("class/eve/my_fish.c") == ["eve-my_fish.c"]


def test_grading_one_by_one_gives_a_file_each_and_grading_again_replaces_it():
    names = ["class/ann/fish.c", "class/bo/fish.c", "class/ann/mine.c", "class/bo/mine.c"]
    for name in (*names, "./class/bo/mine.c"):
        feedback_for(name)
    files = sorted(path.name.removesuffix(".feedback.txt") for path in Path("out").iterdir())
    assert files == ["ann-fish.c", "bo-fish.c", "mine.c", "mine.c+"]
