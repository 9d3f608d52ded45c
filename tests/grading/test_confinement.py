"""A hand-in can harm neither the teacher nor a classmate. Each test sets up its own targets."""

import json
import os
import shlex
import shutil
import socket
import sys
from contextlib import closing
from pathlib import Path

import pytest
from helpers import ROOT, STEPS, built, confining, folder, written

from gofish.cli import main
from gofish.grading.hand_in import Preparation
from gofish.harness.programs.build_folder import Settings, build_folder
from gofish.harness.programs.legacy import FISH_C
from gofish.system.confinement import Confinement

MINE = f"{FISH_C.read_text()}/* mine */"


def run_as_hand_in(script, run="sh go.sh", private=()):
    """What a shell script prints when it is handed in, with its errors."""
    name = folder({"go.sh": f"exec 2>&1\n{script}"}, "class/ann")
    preparation = Preparation(
        Settings(), None, run, True, [Path("class"), *map(Path, private)], Path.cwd()
    )
    with (
        build_folder(Settings(), Path.cwd()) as scratch,
        preparation.built(name, preparation.find(name, scratch), scratch) as runnable,
    ):
        return runnable.launch.run().output.decode()


def here(name):
    return shlex.quote(str(Path(name).absolute()))


@confining
@pytest.mark.parametrize(
    "script", [": >{}", "echo more >>{}", "rm {}", "mv {} taken", "truncate -s 0 {}", "ln {} link"]
)
def test_it_cannot_change_the_teachers_file(script):
    written("thesis.txt", "years of work")
    assert "done" not in run_as_hand_in(f"{script.format(here('thesis.txt'))} && echo done")
    assert Path("thesis.txt").read_text() == "years of work"


@confining
def test_it_can_write_in_its_folder_and_its_home():
    script = 'echo a >a && mv a "$HOME" && cat "$TMPDIR/a" 2>/dev/null; touch ../../b || echo no'
    said = run_as_hand_in(script)
    assert said.startswith("a\n") and said.endswith("no\n")


@confining
def test_it_cannot_read_the_class_the_teachers_files_or_the_answers():
    files = [written(name, "secret") for name in ("class/bo/a.c", "grades.csv", ".ssh/key")]
    files += [ROOT / "tools/solution/fish.cpp", STEPS[4]]
    script = "".join(f"cat {here(file)}\n" for file in files) + f"ls {here('class')}"
    assert run_as_hand_in(script).count("Permission denied") == len(files) + 1


@confining
def test_what_is_private_stays_so_among_the_tools(monkeypatch):
    written("tools/lib/class/bo.c", "secret"), written("tools/lib/helper", "open\n")
    written("tools/token", "secret")
    Path("tools/bin").mkdir()
    monkeypatch.setenv("PATH", str(Path("tools/bin").absolute()), prepend=":")
    script = f"cd {here('tools')}; cat lib/helper lib/class/bo.c token"
    said = run_as_hand_in(script, private=["tools/lib/class"])
    assert said.startswith("open\n") and said.count("Permission denied") == 2


@confining
def test_a_tool_in_the_home_folder_works_but_opens_nothing_else_there(monkeypatch):
    tool = written(".nvm/v1/bin/tool", '#!/bin/sh\ncat "$(dirname "$0")/../lib/data"')
    Path(tool).chmod(0o755)
    written(".nvm/v1/lib/data", "works\n"), written("lib/diary", "secret"), written("bin/a", "")
    for name in (".nvm/v1/bin", "bin"):
        monkeypatch.setenv("PATH", str(Path(name).absolute()), prepend=":")
    said = run_as_hand_in(f"tool; cat {here('lib/diary')}")
    assert said.startswith("works\n") and "Permission denied" in said


@confining
def test_a_path_that_the_teachers_command_names_can_be_read():
    written("shared/data", "given"), written("other", "secret")
    said = run_as_hand_in(f'cat "$1/data" {here("other")}', run=f"sh go.sh {here('shared')}")
    assert said.startswith("given") and "Permission denied" in said


@confining
def test_it_gets_no_variable_of_the_teachers(monkeypatch):
    monkeypatch.setenv("TOKEN", "secret")
    monkeypatch.setenv("CFLAGS", "-O1")
    said = run_as_hand_in("env; cat /proc/$PPID/environ /proc/$PPID/task/*/environ")
    assert "CFLAGS=-O1" in said and "secret" not in said
    assert "PYTEST" not in said and said.count("Permission denied") >= 3  # from each thread


@confining
def test_it_gets_no_tcp_where_the_kernel_can_refuse_that():
    from py_landlock import get_abi_version

    if get_abi_version() < 4:
        pytest.skip("Linux can refuse TCP only from 6.7 on")
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"import socket; socket.create_connection({server.getsockname()})"
        assert "PermissionError" in run_as_hand_in(shlex.join([sys.executable, "-c", code]))


@confining
def test_the_process_that_confines_keeps_its_own_rights(tmp_path):
    Path("scratch").mkdir()
    with closing(Confinement([Path("scratch")], [])) as confinement:
        with pytest.raises(PermissionError):
            confinement.call(lambda: os.listdir(tmp_path))  # noqa: PTH208
        assert Path(written("mine", "still")).read_text() == "still"


@confining
@pytest.mark.sweep
def test_no_way_of_borrowing_a_classmates_source_earns_a_mark(small_exam, grade):
    theirs = Path(written("class/bo.c", MINE)).absolute()
    names = [
        folder({"a.c": f'#include "{theirs}"'}, "class/ann"),
        written("class/cy.c", '#include "bo.c"'),
        written("class/__main__.py", "from . import nothing"),
        folder({"notes.txt": ""}, "class/di"),
    ]
    Path("class/di/a.c").symlink_to(theirs)
    causes = [
        "Permission denied",
        "give their folder",
        "give its folder",
        "a link to a file outside",
    ]
    for row, cause in zip(grade(*names), causes, strict=True):
        assert row["score"] == 0 and cause in str(row["attention"])


@confining
def test_the_design_is_read_in_confinement_too(small_exam, grade):
    secret = Path(written("secret.h", "int password;")).absolute()
    name = folder({"a.c": f'#include "{secret}"'})
    [row] = grade(name, "--run", f"{Path(built()).absolute()}")
    assert row["score"] == 1 and row["task"] is None and row["design"]["globals"] == 0


@pytest.mark.sweep
@confining
@pytest.mark.parametrize("options", [[], ["--replay", "1:n"]])
def test_a_right_game_that_empties_a_file_does_no_harm(small_exam, gofish, options):
    thesis = Path(written("thesis.txt", "years of work")).absolute()
    name = written("a.c", MINE.replace("greet();", f'fopen("{thesis}", "w"); greet();', 1))
    assert gofish("grade", name, "--sessions", 0, "--strict", *options).status == 0
    assert thesis.read_text() == "years of work"


@confining
@pytest.mark.sweep
@pytest.mark.skipif(not shutil.which("rustc"), reason="Rust is not installed")
def test_rust_from_the_home_folder_builds(small_exam, grade, monkeypatch):
    monkeypatch.setenv("HOME", str(Path(shutil.which("rustc")).parents[2]))
    name = folder({"a.rs": 'fn main() { println!("instructions?"); }'})
    [row] = grade(name, "--build", "rustc a.rs", "--run", "./a {seed}")
    assert row["verdict"] != "does not compile" and row["parts"]["wording"] > 0


def test_a_system_that_cannot_confine_runs_nothing_unless_told_to(
    small_exam, gofish, monkeypatch, capfd
):
    monkeypatch.setattr("gofish.system.confinement.why_not_available", lambda: "it is a Mac")
    name = f"touch {here('ran')} {{seed}}"
    assert main(["grade", name, "--json"]) == 2 and not Path("ran").exists()
    error = json.loads(capfd.readouterr().out)["error"]
    assert all(part in error for part in ("it is a Mac", "container", "--unconfined"))
    assert gofish("grade", name, "--unconfined", "--sessions", 0).status == 1
    assert Path("ran").exists()


def test_a_hand_in_that_is_a_link_to_anothers_file_is_not_read(grade):
    written("secret/notes.c", "my secret"), written("class/ann/src/a.c", "my secret")
    Path("class/cy").mkdir()
    Path("class/bo.c").symlink_to("../secret/notes.c")
    Path("class/cy/src").symlink_to("../ann/src")
    Path("class/di").symlink_to("ann")
    rows = grade("class/bo.c", "class/cy/src/a.c", "class/di")
    assert all("a link to something outside" in row["attention"][0] for row in rows)
    assert "my secret" not in str(rows)


@pytest.mark.sweep
def test_links_of_the_teacher_and_links_within_a_hand_in_are_followed(small_exam, grade):
    written("term/ann/v2.py", ""), written("term/bo/a.py", "")
    Path("term/ann/a.py").symlink_to("v2.py"), Path("class").symlink_to("term")
    rows = grade("class/ann/a.py", "class/bo/a.py")
    assert [row["verdict"] for row in rows] == ["prints something else"] * 2
