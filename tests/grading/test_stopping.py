"""Stopping loses no finished mark, and a report that cannot be written costs only itself."""

import csv
import json
import signal
import subprocess
import time
from pathlib import Path

import pytest
from helpers import GOFISH, one_line, shell, written

pytestmark = pytest.mark.usefixtures("small_exam")

REPORTS = ["--csv", "g.csv", "--junit", "g.xml", "--feedback", "out", "--sessions", "0"]


def scores():
    return [row["score"] for row in csv.DictReader(Path("g.csv").read_text().splitlines())]


@pytest.fixture
def no_compiler(monkeypatch):
    monkeypatch.setenv("CXX", "no-such-c++")
    return written("class/bo.cpp", "")


def test_the_machines_trouble_keeps_the_marks_so_far(gofish, no_compiler):
    names = written("class/ann.txt", ""), no_compiler, written("class/cy.txt", "")
    done = gofish("grade", *names, *REPORTS, "--jobs", 1, "--json")
    one_line(done, 2, "no compiler")
    report = json.loads(done.out)
    assert "no compiler" in report["error"]
    assert [row["score"] for row in report["submissions"]] == [0, None, None]
    assert scores() == ["0.00", "", ""] and Path("g.xml").read_text().count("<failure") == 3
    assert [path.name for path in Path("out").iterdir()] == ["class-ann.txt.feedback.txt"]


def test_if_nothing_was_graded_nothing_is_written(gofish, no_compiler):
    done = gofish("grade", no_compiler, *REPORTS, "--json")
    assert done.status == 2 and "submissions" not in json.loads(done.out)
    assert [path.name for path in Path().iterdir()] == ["class"]


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_report_that_cannot_be_written_costs_only_itself(gofish, monkeypatch, options):
    def write(path, content):
        if "ann" in path.name or path.suffix == ".xml":
            raise OSError(5, "Input/output error")
        path.write_bytes(content)

    monkeypatch.setattr("gofish.grading.reports.write_atomically", write)
    names = written("class/ann.txt", ""), written("class/bo.txt", "")
    done = gofish("grade", *names, *REPORTS, *options)
    assert done.status == 2 and done.err.count("cannot write") == 2
    assert scores() == ["0.00", "0.00"] and Path("out/class-bo.txt.feedback.txt").exists()
    if options:
        assert len(json.loads(done.out)["submissions"]) == 2
    else:
        assert "=== class/ann.txt" in done.out and "Each one's" not in done.out


@pytest.mark.sweep
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_slow_one_holds_nobody_back_and_a_signal_keeps_their_marks(stop):
    names = [shell("sleep 99"), *(written(f"class/{number}.txt", "") for number in range(3))]
    options = ["--jobs", "2", "--timeout", "99", "--unconfined", "--json"]
    argv = [*GOFISH, "grade", *names, *REPORTS, *options]
    with subprocess.Popen(argv, stdout=subprocess.PIPE) as grading:
        while len(list(Path("out").glob("*.txt"))) < 3 and grading.poll() is None:
            time.sleep(0.05)
        grading.send_signal(stop)
        report = json.loads(grading.communicate()[0])
    assert grading.returncode == 130 and "signal" in report["error"]
    assert scores() == ["", "0.00", "0.00", "0.00"]
