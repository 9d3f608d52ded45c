"""A report never lands on anyone's work, and grading again loses nothing."""

from pathlib import Path

import pytest
from helpers import one_line, written

from gofish.errors import SettingsError
from gofish.grading.report_files import report_files
from gofish.grading.reports import write_report

MOODLE = "Ann Lee_1234567_assignsubmission_file_"


def feedback_for(*names, folder="out"):
    for name in names:
        if not Path(name).exists():
            written(name, "")
    files = report_files(None, None, Path(folder), names).feedback
    return [files[name].name.removesuffix(".feedback.txt") for name in names]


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


@pytest.mark.parametrize("option", ["--csv", "--feedback"])
def test_nor_is_one_file_or_folder_of_each_student(gofish, option):
    written("class/ann/src/a.c", "mine"), written("class/bo/src/a.c", "mine")
    pattern = "class/*/src/a.c" if option == "--csv" else "class/*/src"
    one_line(gofish("grade", option, *sorted(Path().glob(pattern))), 2, "class/ann")


def test_a_wholly_empty_folder_is_a_students_only_beside_the_hand_ins():
    names = [written("class/bo.c", "")]
    Path("class/abe").mkdir(), Path("out").mkdir()
    with pytest.raises(SettingsError, match="class/abe"):
        report_files(None, None, Path("class/abe"), names)
    assert report_files(Path(written("empty", "")), Path("out/g.xml"), Path("out"), names).feedback


@pytest.mark.sweep
def test_grading_a_late_hand_in_loses_no_row_and_nothing_typed(gofish, small_exam):
    def grade(*names):
        return gofish("grade", *names, "--sessions", 0, "--csv", "out/g.csv", "--feedback", "out")

    ann, bo = written("class/ann.txt", ""), written("class/bo.txt", "")
    assert "kept as" not in grade(ann).out + grade(ann).out
    edited = {path: f"{path.read_text()}by hand\n" for path in Path("out").iterdir()}
    for path, text in edited.items():
        path.write_text(text)
    assert "The earlier out/g.csv is kept as out/g.1.csv." in grade(bo).out
    assert "kept as out/g.2.csv." in grade(ann, bo).out
    assert len(edited) == 2
    assert all(path.with_stem(f"{path.stem}.1").read_text() == edited[path] for path in edited)
    written("out/my-notes.txt", "")
    assert grade(ann).status == 1


def test_a_teachers_own_csv_is_kept_with_its_mode():
    mine = Path(written("g.csv", "name,score,verdict\nann,0.9,good\n"))
    mine.chmod(0o600)
    kept = write_report(mine, b"new")
    assert kept.read_text().endswith("good\n") and kept.stat().st_mode == mine.stat().st_mode


def test_a_feedback_file_names_its_student_alone_or_in_a_class():
    names = ["class/ann/mine.c", "class/bo/mine.c", f"class/{MOODLE}/part3.c"]
    stems = ["class-ann-mine.c", "class-bo-mine.c", f"class-{MOODLE}-part3.c"]
    assert feedback_for(*names) == stems == [feedback_for(name)[0] for name in names]


def test_the_same_hand_in_gets_the_same_file_however_its_path_is_spelt(monkeypatch):
    written("class/ann/a.c", "")
    Path("link").symlink_to("class")
    ways = [
        "class/ann",
        "./class/ann/",
        "class/../class/ann/.",
        "link/ann",
        f"{Path.cwd()}/link/ann",
    ]
    assert set(feedback_for(*ways)) == {"class-ann"}
    monkeypatch.chdir("class/ann")
    assert feedback_for(".", folder="../../out") == ["class-ann"]


@pytest.mark.parametrize("start", ["x" * 60, "é" * 120])
def test_long_names_that_start_alike_keep_their_students_and_fit(start):
    stems = feedback_for(*(f"class/{start}_s{number}.zip" for number in range(200)))
    assert all(f"_s{number}.zip" in stem for number, stem in enumerate(stems))
    assert max(len(f"{stem}.feedback.999.txt".encode()) for stem in stems) <= 255


def test_names_that_would_be_alike_are_told_apart():
    assert len(set(feedback_for("c/a b.c", "c/a-b.c", "c/a/b.c"))) == 3


def test_a_feedback_file_that_cannot_be_written_is_found_before_any_grading(gofish):
    Path(written("out/class-ann.c.feedback.txt", "mine")).chmod(0o444)
    one_line(gofish("grade", written("class/ann.c", ""), "--feedback", "out"), 2, "protected")


@pytest.mark.parametrize("feedback", ["out", "out/notes"])
def test_one_name_cannot_be_a_report_and_a_folder_for_feedback(feedback):
    with pytest.raises(SettingsError, match="cannot be both"):
        report_files(Path("out"), None, Path(feedback), ["cat"])
