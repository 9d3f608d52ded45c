"""The docs say what is true of the code."""

import argparse
import ast
import doctest
import re
import shlex
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import history
import pytest
from helpers import ROOT, STEPS, changed, written

from gofish.harness.parity.goldens import load_goldens
from gofish.harness.programs.legacy import FISH_C

PAGES = [*sorted(ROOT.glob("*.md")), ROOT / "golden/README.md", *sorted(ROOT.glob("docs/*.md"))]
STUDY = (ROOT / "docs/case-study.md").read_text("utf-8")
EXERCISES = (ROOT / "docs/exercises.md").read_text("utf-8")
DIFF = r"(?ms)^```diff (\S+)\n(.*?)^```$"
SLIPS = re.findall(DIFF + r"\n\n```text\n(.*?)^```$", STUDY)
BLOCKS = [
    block
    for page in PAGES
    for block in re.findall(r"(?ms)^```(\w+) ?(\S*)\n(.*?)^```$", page.read_text("utf-8"))
]


def patched(path, diff):
    """A file's text with a diff applied. Each hunk must fit in exactly one place."""
    text = "\n" + (ROOT / path).read_text("utf-8")
    for hunk in diff.split("@@\n"):
        old, new = (re.sub(r"(?m)^.", "", re.sub(rf"(?m)^\{sign}.*\n", "", hunk)) for sign in "+-")
        assert text.count(f"\n{old}") == 1, (path, old)
        text = text.replace(f"\n{old}", f"\n{new}")
    return text[1:]


def flush_left(text):
    return re.sub(r"(?m)^[ \t]+", "", text)


def test_the_library_examples_run():
    result = doctest.testfile(str(ROOT / "docs/library.md"), module_relative=False)
    assert result.attempted > 10 and not result.failed


def test_every_excerpt_is_in_its_file():
    excerpts = [(path, text) for kind, path, text in BLOCKS if path and kind != "diff"]
    assert len(excerpts) > 12
    for path, text in excerpts:
        source = flush_left((ROOT / path).read_text("utf-8"))
        for part in flush_left(text).split("...\n"):
            assert part in source, path


def test_every_command_is_understood():
    lines = [line for kind, _, text in BLOCKS if kind == "sh" for line in text.splitlines()]
    assert len(lines) > 25
    for program, *words in (shlex.split(line, comments=True) for line in lines):
        if program == "make":
            assert f"\n{words[0]}:" in (ROOT / "Makefile").read_text()
        elif program == "gofish" and words:
            parser = argparse.ArgumentParser()
            import_module(f"gofish.cli.{words[0]}").add_arguments(parser)
            parser.parse_args(words[1:])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        text = "" if target.is_dir() else target.read_text("utf-8")
        headings = re.findall(r"(?m)^#+ (.*)", text.lower())
        assert anchor in ["", *(re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings)]


def test_the_case_study_accounts_for_every_function_and_goto():
    source = FISH_C.read_text()
    homes = STUDY.split("# Where each function went")[1].split("#")[0]
    assert re.findall(r"(?m)^\| `(\w+)` \|", homes) == re.findall(r"(?m)^(\w+)\(", source)
    jumps = re.findall(r"(?m)^\| `(goto \w+)`(, twice)?", STUDY)
    listed = [jump for jump, twice in jumps for _ in range(2 if twice else 1)]
    assert sorted(listed) == sorted(re.findall(r"goto \w+", source))


def test_the_case_study_names_real_members():
    classes = {}
    for path in ROOT.glob("gofish/**/*.py"):
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef):
                classes.setdefault(node.name, set()).update(members_of(node))
    members = re.findall(r"`([A-Z]\w+)\.(\w+)`", STUDY)
    assert len(members) > 30
    assert [(owner, name) for owner, name in members if name not in classes[owner]] == []


def members_of(definition):
    """The methods and fields of a class, and what its methods set on self."""
    for node in definition.body:
        if isinstance(node, ast.FunctionDef):
            yield node.name
        elif isinstance(node, ast.AnnAssign):
            yield node.target.id
    for node in ast.walk(definition):
        is_set = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if is_set and ast.unparse(node.value) == "self":
            yield node.attr


def test_the_case_study_counts_the_moves_and_the_glossary_explains_each_name():
    assert f"in {len(history.MOVES)} commits" in STUDY
    glossary = (ROOT / "docs/glossary.md").read_text("utf-8")
    names = {move.read_text("utf-8").partition(":")[0] for move in history.MOVES}
    names |= set(re.findall(r"\*([A-Z]\w+(?: \w+)* [A-Z]\w+)\*", " ".join(STUDY.split())))
    assert [name for name in sorted(names) if f"\n| {name} |" not in glossary] == []


def test_the_case_study_figures_are_current():
    assert subprocess.check_output([sys.executable, ROOT / "tools/figures.py"], text=True) in STUDY


@pytest.mark.sweep
@pytest.mark.parametrize("step", range(5))
def test_each_steps_slip_gives_the_report_that_is_shown(gofish, step):
    path, diff, report = SLIPS[step]
    assert ROOT / path == STEPS[step]
    Path("slip.py").write_text(patched(path, diff))
    done = gofish("parity", "--quick", "--candidate", "slip.py")
    assert done.status == 1 and "+ candidate" in report
    assert all(part in done.out for part in report.split("...\n")), done.out


@pytest.mark.sweep
def test_the_first_exercise_finds_what_it_says(gofish):
    typo = re.search(r"put `(.*?)` first in the loop", EXERCISES)[1]
    changes = ['            if key == "p":', f'            {typo}\n            if key == "p":']
    changes += ["AT = 256", "AT = 1000", "ASKED = 100", "ASKED = 99"]
    Path("fish.py").write_text(changed(STEPS[4].read_text(), *changes))
    done = gofish("parity", "--quick", "--keep-going", "--candidate", "fish.py")
    titles = re.findall(r"(?m)^Finding .*?: (.*)", done.out)
    assert sorted(titles) == ["at `I ask you for: ...`", "at `what?`"]


@pytest.mark.sweep
def test_the_worked_move_of_the_hand_out_keeps_parity(gofish):
    section = (ROOT / "docs/assignment.md").read_text("utf-8").split("## One move, worked")[1]
    Path("fish.c").write_text(patched(FISH_C, re.search(DIFF, section)[2]))
    assert Path("fish.c").read_text().count("goto ") == 8
    done = gofish("parity", "--quick", "--candidate", "fish.c")
    report = re.search(r"(?s)```text\n(.*?)```", section)[1]
    assert done.status == 0 and all(part in done.out for part in report.split("...\n"))


@pytest.mark.sweep
def test_the_worked_move_in_cpp_keeps_parity_at_each_step(gofish, facts_in_this_process):
    page = (ROOT / "docs/assignment.md").read_text("utf-8")
    section = page.split("## A move in C++, worked")[1].split("\n## ")[0]
    program = Path(written("fish.cpp", as_cpp(FISH_C.read_text()))).absolute()
    hunks = [hunk for _, diff in re.findall(DIFF, section) for hunk in diff.split("@@\n")]
    assert len(hunks) == 5 and "mutable globals: 10" in gofish("smells", program).out
    for hunk in hunks:
        program.write_text(patched(program, hunk))
        assert gofish("parity", "--quick", "--candidate", program).status == 0
    assert "mutable globals: 9" in gofish("smells", program).out


def as_cpp(source):
    """fish.c after the hand-out's first step, and so fit to be called fish.cpp."""
    source = changed(
        source, "prbooks(title, side)\nchar *title;", "prbooks(const char *title, side)"
    )
    source = re.sub(r"(?m)^(\w+\(.*)\)$", lambda head: f"int {head[1]})", source)
    source = re.sub(r"(?m)^(int \w+\(.*)\bside\)$", r"\1int side)", source)
    source = source.replace("register ", "int ").replace("char\t*", "const char *")
    source = re.sub(r"(?m)^}$", "\treturn 0;\n}", source)
    prototypes = "".join(f"{head};\n" for head in re.findall(r"(?m)^int \w+\(.*\)$", source))
    return f"#include <stdlib.h>\n#include <unistd.h>\n{prototypes}{source}"


@pytest.mark.sweep
def test_the_answer_to_the_change_request_passes_its_checks(gofish, monkeypatch):
    lucky = [golden for golden in load_goldens() if "two-lucky" in golden.path.stem]
    monkeypatch.setattr("gofish.cli.parity.load_goldens", lambda: lucky)
    monkeypatch.setattr("gofish.harness.compare.shrink.MAX_TRIES", 0)
    for name, (path, diff) in zip(
        ("lucky.c", "lucky.py"), re.findall(DIFF, EXERCISES), strict=True
    ):
        Path(name).write_text(patched(path, diff))
    answer = ["patch", "-o", "answer.c", FISH_C, ROOT / "docs/steps/lucky-ask.diff"]
    subprocess.run(answer, check=True)
    assert Path("answer.c").read_text() == Path("lucky.c").read_text()
    out = gofish("parity", "--quick", "--keep-going", "--candidate", "lucky.c").out
    titles = sorted(re.findall(r"(?m)^Finding .*: (.*)", out))
    assert titles == ["at `... drew the guess, so draw again`"]
    pair = ["--reference", "lucky.c", "--candidate", "lucky.py"]
    done = gofish("parity", "--variant", "--quick", *pair)
    assert done.status == 0 and "Warning" not in done.out


@pytest.mark.sweep
def test_the_pytest_recipe_passes_a_right_program_and_fails_a_wrong_one():
    recipe = {}
    exec(re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs/grading.md").read_text())[1], recipe)
    Path("src").mkdir()
    shutil.copy(FISH_C, "src")
    recipe["test_parity"]()
    Path("src/fish.c").write_text("int main(")
    with pytest.raises(AssertionError, match="error"):
        recipe["test_parity"]()


@pytest.mark.sweep
def test_the_bot_of_the_fourth_exercise_plays(gofish, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("mybot.py").write_text(re.search(r"(?s)```python\n(.*?)```", EXERCISES)[1])
    done = gofish("arena", "mybot:Listener", "legacy", "--games", 10)
    assert done.status == 0 and "mybot:Listener" in done.out
