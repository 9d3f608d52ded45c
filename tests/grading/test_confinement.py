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
from gofish.harness.programs.compiler import CompileError
from gofish.harness.programs.legacy import FISH_C
from gofish.system.confinement import ConfinedStage, Confinement, why_not_available
from gofish.system.file_rules import FileRules

MINE = f"{FISH_C.read_text()}/* mine */"


def run_as_hand_in(script, run="sh go.sh", private=(), build=None, files=()):
    """What a shell script prints when it is handed in, with its errors."""
    name = folder({"go.sh": f"exec 2>&1\n{script}", **dict(files)}, "class/ann")
    return output_of(name, build, run, private)


def output_of(name, build=None, run=None, private=()):
    preparation = Preparation(
        Settings(), build, run, True, [Path("class"), *map(Path, private)], Path.cwd()
    )
    with (
        build_folder(Settings(), Path.cwd()) as scratch,
        preparation.built(name, preparation.find(name, scratch), scratch) as runnable,
    ):
        return runnable.launch.run().output.decode()


def python(code):
    return shlex.join([sys.executable, "-c", code])


def tool(name, script):
    Path(written(name, f"#!/bin/sh\n{script}")).chmod(0o755)
    return Path(name).absolute()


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
def test_the_class_and_the_reports_stay_private_among_the_tools(small_exam, grade, monkeypatch):
    marks = Path(written("kit/lib/marks.csv", "secret")).absolute()
    theirs = Path(written("kit/lib/class/bo.c", "secret")).absolute()
    name = tool("kit/lib/class/ann", f"cat {marks} {theirs} 2>&1")
    monkeypatch.setenv("PATH", str(tool("kit/bin/a", "").parent), prepend=":")
    [row] = grade(name, "--csv", marks)
    assert "Permission denied" in str(row) and "secret" not in str(row)


def test_the_checkout_holds_answers_so_it_is_not_opened_with_a_tool_in_it():
    rules = FileRules([], [])
    rules.allow_what_is_named([str(ROOT.parent)])
    assert not any(map((ROOT / "tools/solution").is_relative_to, rules.readable))


@confining
def test_a_tool_in_the_home_folder_works_but_opens_nothing_else_there(monkeypatch):
    tool(".nvm/v1/bin/tool", 'cat "$(dirname "$0")/../lib/data"')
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
@pytest.mark.parametrize(
    "script",
    [
        "chmod 644 {}",
        "touch -c -d 2001-01-01 {}",
        "chown --reference . {}",
        python("import os, sys; os.setxattr(sys.argv[1], 'user.a', b'')") + " {}",
    ],
)
def test_it_cannot_change_a_files_mode_owner_times_or_attributes(script):
    Path(written("thesis.txt", "")).chmod(0o600)
    before = Path("thesis.txt").stat()
    assert "not permitted" in run_as_hand_in(script.format(here("thesis.txt")))
    assert Path("thesis.txt").stat().st_ctime_ns == before.st_ctime_ns


@confining
@pytest.mark.parametrize("is_building", [False, True])
def test_it_reaches_no_server_while_building_or_playing(is_building):
    tcp = socket.create_server(("127.0.0.1", 0))
    udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    unix = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    with tcp, udp, unix:
        udp.bind(("127.0.0.1", 0)), unix.bind("log")
        tries = [
            f"create_connection({tcp.getsockname()})",
            f"socket(AF_INET, SOCK_STREAM, 262).connect({tcp.getsockname()})",  # MPTCP
            f"socket(AF_INET, SOCK_DGRAM).sendto(b'a', {udp.getsockname()})",
            f"socket(AF_UNIX, SOCK_DGRAM).sendto(b'a', {str(Path.cwd() / 'log')!r})",
            f"socketpair(AF_UNIX, SOCK_DGRAM)[0].sendto(b'a', {str(Path.cwd() / 'log')!r})",
        ]
        code = "from socket import *\nsocketpair()\n"
        code += "".join(f"try: {one}\nexcept PermissionError: print('no')\n" for one in tries)
        script, build = python(code), None
        if is_building:
            script, build = "cat said", shlex.join(["sh", "-c", f"{script} >said"])
        assert run_as_hand_in(script, build=build) == "no\n" * len(tries)


@confining
def test_it_cannot_lower_the_limits_of_the_process_that_grades_it():
    code = f"import resource as r; r.prlimit({os.getpid()}, r.RLIMIT_CORE, r.getrlimit(4))"
    assert "PermissionError" in run_as_hand_in(python(code))


@confining
def test_a_hand_in_with_c_or_cpp_cannot_read_the_port():
    script = f"cat {here(ROOT / 'gofish/classic.py')}"
    assert "class ClassicDialogue" in run_as_hand_in(script)
    assert "Permission denied" in run_as_hand_in(script, files={"a.cpp": ""})


@confining
def test_nor_can_an_executable():
    name = str(tool("class/ann", f"cat {here(ROOT / 'gofish/classic.py')} 2>&1"))
    assert "Permission denied" in output_of(name)


@confining
@pytest.mark.parametrize("variable", ["PYTHONPATH", "CLASSPATH", "NODE_PATH"])
def test_the_teachers_own_code_is_not_passed_on_unless_it_is_named(monkeypatch, variable):
    course = Path(written("course/marks", "secret")).parent.absolute()
    monkeypatch.setenv(variable, str(course))
    script = f"cat {course}/marks; echo ${variable}"
    assert run_as_hand_in(script).endswith("Permission denied\n\n")
    assert run_as_hand_in(script, f"env {variable}=.:{course} sh go.sh") == f"secret.:{course}\n"


def test_opt_is_not_the_system():
    assert Path("/opt") not in FileRules([], []).readable


@confining
def test_only_what_is_public_in_the_systems_settings_can_be_read(monkeypatch):
    monkeypatch.setattr("gofish.system.file_rules.SYSTEM_SETTINGS", Path("etc").absolute())
    for name in ("a/b/open", "a/b/shut", "c/inside", "../mine"):
        Path(written(f"etc/{name}", f"{name}\n")).chmod(0o644)
    for name, mode in {"": 0o755, "a": 0o755, "a/b": 0o755, "a/b/shut": 0o600, "c": 0o700}.items():
        Path("etc", name).chmod(mode)
    Path("etc/link").symlink_to("../mine")
    said = run_as_hand_in(f"cd {here('etc')}; cat a/b/open a/b/shut c/inside link")
    assert said.startswith("a/b/open\n") and said.count("Permission denied") == 3


@confining
def test_a_named_tool_gets_its_share_but_never_the_users(monkeypatch):
    script = 'cat "$(dirname "$(realpath "$0")")/../share/data"'
    for top in ("kit", ".local", "."):
        written(f"{top}/share/data", f"{top} is open\n")
    tool(".local/bin/plain", script), tool("bin/mine", script)
    Path(".local/bin/linked").symlink_to(tool("kit/bin/linked", script))
    for name in (".local/bin", "bin"):
        monkeypatch.setenv("PATH", str(Path(name).absolute()), prepend=":")
    said = run_as_hand_in("linked; plain; mine", run="sh go.sh linked plain mine")
    assert said.startswith("kit is open\n") and said.count("Permission denied") == 2


@confining
def test_the_compiler_counts_as_named(monkeypatch):
    Path("bin").mkdir()
    Path("bin/g++").symlink_to(tool("kit/bin/g++", "echo works"))
    monkeypatch.setenv("PATH", str(Path("bin").absolute()), prepend=":")
    assert run_as_hand_in("g++") == "works\n"


@confining
def test_the_process_that_confines_keeps_its_own_rights(tmp_path):
    Path("scratch").mkdir()
    with closing(
        Confinement(FileRules([Path("scratch")], []), ConfinedStage.PLAYING)
    ) as confinement:
        with pytest.raises(PermissionError):
            confinement.call(lambda: os.listdir(tmp_path))  # noqa: PTH208
        Path(written("mine", "still")).chmod(0o600)
        assert Path("mine").read_text() == "still"


@confining
def test_a_system_without_seccomp_cannot_confine(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyseccomp", None)
    assert "seccomp does not work" in why_not_available()


@confining
@pytest.mark.sweep
@pytest.mark.skipif(not shutil.which("cmake"), reason="CMake is not installed")
def test_a_cmake_project_builds(small_exam, grade):
    name = folder({"a.c": MINE, "CMakeLists.txt": "project(a C)\nadd_executable(fish a.c)\n"})
    build = "sh -c 'cmake -DCMAKE_C_FLAGS=-std=gnu89 -B out && cmake --build out'"
    assert grade(name, "--build", build, "--run", "out/fish")[0]["score"] == 1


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
def test_the_compiler_cannot_read_a_classmates_source():
    theirs = Path(written("class/bo.c", "int main() {}")).absolute()
    with pytest.raises(CompileError, match="Permission denied"):
        output_of(folder({"a.c": f'#include "{theirs}"'}, "class/ann"))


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
