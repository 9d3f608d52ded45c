"""`gofish assignment`."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import CPP, GOFISH, changed, one_line, written


@pytest.fixture
def handout(gofish):
    assert gofish("assignment", "Go Fish").status == 0
    return Path("Go Fish")


def make(*words):
    command = ["make", f"GOFISH={shlex.join(GOFISH)}", *words]
    return subprocess.run(command, cwd="Go Fish", capture_output=True, text=True)


def test_it_holds_the_starter_as_its_only_code_and_no_dead_link(handout):
    files = sorted(str(path.relative_to(handout)) for path in handout.rglob("*") if path.is_file())
    assert files == [
        ".github/workflows/check.yml",
        ".gitignore",
        "Makefile",
        "README.md",
        "docs/classic.md",
        "fish.c",
    ]
    links = [
        page.parent / link
        for page in handout.rglob("*.md")
        for link in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    ]
    assert links and all(link.is_file() for link in links)


def test_it_overwrites_nothing(gofish):
    written("mine/Makefile", "mine")
    one_line(gofish("assignment", "mine"), 2, "will not overwrite mine/Makefile")
    assert [path.read_text() for path in Path("mine").iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("given", "source"),
    [("https://example.com/g.git", "git+https://example.com/g.git"), ("dist/g.whl", "./g.whl")],
)
def test_the_teacher_says_where_gofish_comes_from(gofish, given, source):
    written("dist/g.whl", "a wheel")
    assert gofish("assignment", "out", "--install-from", given).status == 0
    assert f"`pipx install {source}`" in Path("out/README.md").read_text()
    assert f"GOFISH_SOURCE: {source}\n" in Path("out/.github/workflows/check.yml").read_text()
    assert Path("out/g.whl").exists() == given.endswith(".whl")
    one_line(gofish("assignment", "new", "--install-from", "https://a/$(b)"), 2, "quote")
    one_line(gofish("assignment", "new", "--install-from", "absent.whl"), 2, "no wheel file")


def test_its_make_targets_work_on_the_starter(handout, gofish, small_exam, monkeypatch):
    done = subprocess.check_output(
        ["make", "-sn", "check", "quick", "smells"], cwd=handout, text=True
    )
    check, quick, smells = (line.split()[1:] for line in done.splitlines())
    monkeypatch.chdir(handout)
    assert check == ["parity", "--candidate", ".", "--strict"]
    assert "This checked the untouched fish.c" in gofish(*quick).out
    assert "gotos: 9\n  fish.c:63: over" in gofish(*smells).out


@pytest.mark.sweep
def test_make_mark_shows_what_the_teachers_grading_writes(handout, gofish):
    written(handout / "fish.cpp", changed(CPP, "Guess again", "Go again"))
    name = shutil.make_archive("ann", "zip", ".", handout)
    gofish("grade", name, "--feedback", "out")
    feedback = Path("out/ann.zip.feedback.txt").read_text().partition("\n\n")[2]
    assert "Go again" in feedback and make("-s", "mark").stdout.startswith(feedback)


def test_mark_runs_where_it_cannot_confine_and_says_so(gofish, small_exam, monkeypatch):
    monkeypatch.setattr("gofish.system.confinement.why_not_available", lambda: "it is a Mac")
    monkeypatch.setattr("gofish.cli.grade.DEFAULT_SESSIONS", 0)
    done = gofish("mark", written("notes.txt", ""))
    assert done.status == 1 and "No score" in done.out
    assert "not confined here, since it is a Mac" in done.out
    one_line(gofish("mark", "absent"), 2, "no file or folder")


@pytest.mark.sweep
def test_it_checks_a_students_cpp_and_their_zip_is_graded_with_no_flags(handout, grade):
    written(handout / "src/fish.cpp", changed(CPP, "Guess again", "Go again"))
    assert "+ candidate   Go again" in make("check").stdout
    written(handout / "src/fish.cpp", CPP)
    done = make("check", "ARGS=--sessions 50")
    assert done.returncode == 0 and "untouched" not in done.stdout
    assert "gotos: 0\n#defines: 0\nmutable globals: 0\nclasses: 6" in make("smells").stdout
    [one] = grade(shutil.make_archive("ann", "zip", ".", handout))
    assert (one["score"], one["attention"], one["design"]["gotos"]) == (1, [], 0)


@pytest.mark.sweep
def test_the_bisect_recipe_skips_a_commit_that_does_not_compile(handout):
    def shell(line):
        path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
        argv, environment = ["sh", "-c", line], os.environ | {"PATH": path}
        return subprocess.check_output(argv, cwd=handout, env=environment, text=True)

    right = (handout / "fish.c").read_text()
    shell("git init -q && git config user.name A && git config user.email a@example.com")
    wrong = changed(right, "what?", "Eh?")
    for number, text in enumerate([right, "(", "((", right, wrong, wrong + "\n"]):
        written(handout / "fish.c", text)
        shell(f"git add . && git commit -qm 'Move {number}'")
    recipe = re.search(r"(?m)^git bisect run .*", (handout / "README.md").read_text())[0]
    said = shell(f"git bisect start HEAD HEAD~5 && {recipe}")
    assert "Move 4" in said.partition("is the first bad commit")[2]
