"""Whatever stops a check is status 2, since 1 would be a verdict."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from helpers import GOFISH, linux_only, one_line

from gofish.harness.parity.coverage import count_lines


def run(script, *words):
    command = ["sh", "-c", script, "sh", *GOFISH, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.sweep
@pytest.mark.parametrize("words", [("parity", "--quick"), ("grade", "true", "--unconfined")])
@pytest.mark.parametrize("files", [6, 11])
def test_too_few_file_descriptors(words, files):
    done = run(f'ulimit -n {files}; exec "$@"', *words, "--json")
    error = json.loads(done.stdout)["error"]  # the second is the linker's, if nothing is cached
    assert done.returncode == 2 and re.search("Too many open files|out of file descriptors", error)


@pytest.mark.parametrize(
    "redirection",
    [">&-", *(pytest.param(full, marks=linux_only) for full in (">/dev/full", ">/dev/full 2>&1"))],
)
def test_nowhere_to_report(redirection):
    done = run(f'exec "$@" {redirection}', "parity", "--replay", "1:n")
    assert done.returncode == 2 and "Traceback" not in done.stderr


@pytest.mark.parametrize("command", ["parity --replay 1:n", "arena easy pro --games 2"])
def test_a_closed_standard_error_changes_nothing(command):
    done = run('exec "$@" 2>&-', *command.split(), "--json")
    assert done.returncode == 0 and json.loads(done.stdout)


def test_an_unreadable_folder_of_goldens(gofish):
    Path("loop").symlink_to("loop")
    Path("file").touch()
    one_line(gofish("parity", "--goldens", "loop"), 2, "loop")
    one_line(gofish("parity", "--goldens", "file"), 2, "cannot read the goldens in file")


def test_wrong_usage_is_json_too(gofish):
    done = gofish("parity", "--json", "--sessions", 0)
    assert done.status == 2 and json.loads(done.out)["parity"] is None


def test_coverage_when_gcov_would_speak_german(some_goldens, monkeypatch):
    gcc, gcov = shutil.which("gcc"), shutil.which("gcov")
    translate = "sed 's/^branch/Verzweigung/'"
    Path("gcc").write_text(f'#!/bin/sh\nexec {gcc} "$@"\n')
    Path("gcov").write_text(
        f'#!/bin/sh\n[ "$LC_ALL" = C ] && exec {gcov} "$@"\n{gcov} "$@" | {translate}\n'
    )
    for name in ("gcc", "gcov"):
        Path(name).chmod(0o755)
    monkeypatch.setenv("PATH", str(Path.cwd()), prepend=":")
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    assert count_lines(some_goldens[:1])["branches"] > 100
