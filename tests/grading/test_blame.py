"""The machine's fault is never the student's, and a student is told what was different."""

import os
import sys
from pathlib import Path

import pytest
from helpers import changed, confining, folder, one_line, written

from gofish.harness.programs.legacy import FISH_C

pytestmark = pytest.mark.usefixtures("small_exam", "facts_in_this_process")

C = "#include <stdlib.h>\n" + FISH_C.read_text()


def compiler_that(script, monkeypatch):
    Path(written("bin/cc", f'#!/bin/sh\n{script}\nexec g++ "$@"\n')).chmod(0o755)
    monkeypatch.setenv("CXX", str(Path("bin/cc").absolute()))


@confining
@pytest.mark.skipif(sys.prefix == sys.base_prefix, reason="Python is in no virtual environment")
@pytest.mark.sweep
def test_a_python_that_confinement_blocks_stops_the_class(gofish, monkeypatch):
    monkeypatch.setenv("PATH", os.defpath)
    monkeypatch.setattr(sys, "prefix", sys.base_prefix)
    done = gofish("grade", written("ann.py", ""), "--sessions", 0)
    one_line(done, 2, "an empty program in Python", "/mnt/c")


def test_a_compiler_that_builds_nothing_stops_the_class_but_for_run(gofish, grade, monkeypatch):
    compiler_that("echo 'cc: error: no licence' >&2; exit 1", monkeypatch)
    name = written("ann.cpp", "int main() {}")
    one_line(gofish("grade", name, "--sessions", 0), 2, "an empty program in C++", "no licence")
    assert grade(name, "--run", "true {seed}")[0]["language"] == "C++"


@pytest.mark.sweep
def test_the_empty_program_and_the_sanitizers_are_tried_once_for_a_class(grade, monkeypatch):
    compiler_that(f'echo "$@" >>{Path.cwd()}/calls', monkeypatch)
    names = [written(f"{number}.cpp", "int main() {}") for number in range(3)]
    grade(*names, "--strict", "--unconfined", "--jobs", 2)
    calls = Path("calls").read_text()
    assert calls.count("empty.cpp -E") == calls.count(" empty -o program") == 1


@confining
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("greet();", "if (!tmpfile()) exit(1); greet();"),
        pytest.param("greet();", "if (!tmpfile()) exit(0); greet();", marks=pytest.mark.sweep),
        pytest.param(
            "\tmine = nbooks(MACH);",
            "if (!tmpfile()) abort(); mine = nbooks(MACH);",
            marks=pytest.mark.sweep,
        ),
    ],
    ids=["fails", "gives up", "crashes late"],
)
def test_a_program_that_is_refused_a_file_is_told_that_it_was_confined(grade, old, new):
    [row] = grade(written("a.c", changed(C, old, new)))
    assert "was confined" in str(row["attention"]) and "tmpfile" in row["notes"][-1]


@confining
def test_so_is_one_whose_build_fails_but_not_one_that_is_unconfined(grade):
    words = folder({"a.txt": ""}), "--build", "false", "--run", "true {seed}"
    [row], [free] = grade(*words), grade(*words, "--unconfined")
    assert "was confined" in row["attention"][-1] and "was confined" in row["notes"][-1]
    assert "confined" not in str(free["attention"] + free["notes"])


def test_c_with_cpp_counts_as_cpp_and_any_other_mixture_as_no_language(grade):
    mixtures = ["a.c", "b.cpp"], ["a.c", "b.py"], ["a.c", "B.java"]
    names = [folder(dict.fromkeys(files, ""), f"s{at}") for at, files in enumerate(mixtures)]
    assert [row["language"] for row in grade(*names, "--run", "true {seed}")] == ["C++", "", ""]


@confining
@pytest.mark.sweep
def test_feedback_on_any_difference_says_that_it_was_confined(gofish):
    name = written("a.c", changed(C, "greet();", 'greet(); if (!tmpfile()) puts("No log.");'))
    gofish("grade", name, "--sessions", 0, "--no-strict", "--feedback", "out")
    assert "here it was confined" in Path("out/a.c.feedback.txt").read_text()


def test_a_program_that_removes_its_folder_is_told_that(grade):
    name = folder({"a.py": "import os, shutil; shutil.rmtree(os.getcwd())"})
    assert "its folder has been removed" in grade(name)[0]["attention"][0]
