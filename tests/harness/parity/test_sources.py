"""Source code as the candidate or the reference. These tests apply on macOS too."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import CPP, ROOT, STEPS, assert_no_parity, built, changed, written

from gofish.harness.programs.legacy import FISH_C

C = FISH_C.read_text()
WRONG = changed(C, "Guess again", "Go again")
CHAR_FOR_EOF = changed(
    C,
    "while (getchar() != '\\n')\n\t\t;",
    "char c; while ((c = getchar()) != '\\n') if (c == EOF && feof(stdin)) exit(1);",
    "greet();",
    "{ char c = -1; if (c != EOF) abort(); } greet();",
)


def script(name, text):
    Path(written(name, f"#!/bin/sh\n{text}\n")).chmod(0o755)
    return str(Path(name).absolute())


def cpp_folder(*changes):
    written("my work/src/main.cpp", '#include "ten.h"\n' + changed(CPP, "= 9", "= ten", *changes))
    written("my work/include/ten.h", "const int ten = 9;\n")
    written("my work/src/unused.c", "int unused;\n")
    return "my work"


@pytest.fixture(params=["gcc", pytest.param("clang", marks=pytest.mark.sweep)])
def each_compiler(request, monkeypatch):
    if not shutil.which(request.param):
        pytest.skip(f"{request.param} is not installed")
    monkeypatch.setenv("CC", request.param)
    monkeypatch.setenv("CXX", {"gcc": "g++", "clang": "clang++"}[request.param])


def test_a_right_and_a_wrong_c_file(each_compiler, check):
    assert check(written("my fish.c", C)).status == 0
    done = check(written("wrong.c", WRONG))
    assert_no_parity(done, "+ candidate   Go again$", "--candidate wrong.c --replay")


@pytest.mark.sweep
def test_a_folder_of_c_and_cpp(each_compiler, check):
    assert check(cpp_folder()).status == 0


def test_a_python_file_gets_the_seed_as_its_argument(check):
    assert check(shutil.copy(STEPS[4], "fish.py"), "--replay", r"7:n\nq\n").status == 0


@pytest.mark.sweep
def test_a_source_can_be_the_reference(check):
    written("wrong.c", WRONG)
    assert check("wrong.c", "--reference", "wrong.c", "--variant").status == 0
    assert_no_parity(check("wrong.c", "--reference", "wrong.c"), "differs from the recording")


def test_a_compile_error_shows_the_compilers_own_words(check):
    done = check(written("broken.c", changed(C, "greet();", "greet() oops;")), "--json")
    assert done.status == 2 and "greet() oops;" in done.err
    assert "cannot build broken.c: broken.c:55:" in json.loads(done.out)["error"]


@pytest.mark.sweep
def test_a_char_is_signed_whatever_the_compiler_prefers(check, monkeypatch):
    monkeypatch.setenv("CC", "gcc -funsigned-char")
    assert check(written("mine.c", CHAR_FOR_EOF)).status == 0


def test_a_space_in_the_caches_path(check, monkeypatch):
    program = built()
    monkeypatch.setenv("XDG_CACHE_HOME", str(Path("Ann Lee").absolute()))
    assert check(written("source.c", C) if sys.platform != "linux" else f"{program} -q").status == 0


@pytest.mark.sweep
def test_sources_need_no_proc_no_preloading_and_no_static_linking():
    refusing = 'case "$*" in *-static*|*-shared*) exit 1;; esac; exec gcc "$@"'
    Path("bin").mkdir()
    for tool in filter(
        None, map(shutil.which, ("gcc", "g++", "clang", "clang++", "as", "ld", "nm"))
    ):
        Path("bin", Path(tool).name).symlink_to(tool)
    places = {"PYTHONPATH": str(ROOT / "tools/mac"), "PATH": str(Path("bin").absolute())}
    environment = os.environ | places | {"CC": script("cc", refusing)}

    def run(*words):
        command = [sys.executable, "-m", "gofish", *words, "--timeout", "1", "--json"]
        return json.loads(subprocess.run(command, env=environment, capture_output=True).stdout)

    spins = changed(C, "while (getchar() != '\\n')\n", "while (getchar_unlocked() != '\\n')\n")
    names = [written("right.c", C), cpp_folder(), written("wrong.c", WRONG), written("s.c", spins)]
    checks = [run("parity", "--quick", "--candidate", name) for name in names]
    assert [report["parity"] for report in checks] == [True, True, False, False]
    assert "until its input ends" in checks[-1]["difference"]["advice"][0]
    grades = run("grade", "--unconfined", "--sessions", "5", *names)["submissions"]
    verdicts = [one["verdict"] for one in grades]
    assert verdicts == ["parity", "parity", "prints something else", "hangs"]
    assert "give its source code" in run("parity", "--candidate", f"{built()} -q")["error"]
