"""The docs say what is true of the code."""

import argparse
import doctest
import re
import shlex
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from helpers import GOFISH, ROOT

from gofish.system.compiler import FISH_C

PAGES = [ROOT / "README.md", ROOT / "golden/README.md", *sorted(ROOT.glob("docs/*.md"))]
STUDY = (ROOT / "docs/case-study.md").read_text("utf-8")
EXERCISES = (ROOT / "docs/exercises.md").read_text("utf-8")
BLOCKS = [
    block
    for page in PAGES
    for block in re.findall(r"(?ms)^```(\w+) ?(\S*)\n(.*?)^```$", page.read_text("utf-8"))
]


def flush_left(text):
    return re.sub(r"(?m)^[ \t]+", "", text)


def test_the_library_examples_run():
    result = doctest.testfile(str(ROOT / "docs/library.md"), module_relative=False)
    assert result.attempted > 10 and not result.failed


def test_every_excerpt_is_in_its_file():
    excerpts = [(path, text) for _, path, text in BLOCKS if path]
    assert len(excerpts) > 15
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
        text = (page.parent / path if path else page).read_text("utf-8")
        headings = re.findall(r"(?m)^#+ (.*)", text.lower())
        assert anchor in ["", *(re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings)]


def test_the_case_study_accounts_for_every_function_and_goto():
    source = FISH_C.read_text()
    homes = STUDY.split("## Where each function went")[1].split("##")[0]
    assert re.findall(r"(?m)^\| `(\w+)` \|", homes) == re.findall(r"(?m)^(\w+)\(", source)
    jumps = re.findall(r"(?m)^\| `(goto \w+)`(, twice)?", STUDY)
    listed = [jump for jump, twice in jumps for _ in range(2 if twice else 1)]
    assert sorted(listed) == sorted(re.findall(r"goto \w+", source))


def test_the_case_study_names_real_members():
    code = "\n".join(path.read_text("utf-8") for path in ROOT.glob("gofish/**/*.py"))
    classes = dict(re.findall(r"(?ms)^class (\w+)(.*?)^(?=\S)", code))
    members = re.findall(r"`([A-Z]\w+)\.(\w+)`", STUDY)
    assert len(members) > 30
    for owner, member in members:
        assert re.search(rf"\b{member}\b", classes[owner]), (owner, member)


def test_the_case_study_figures_are_current():
    assert subprocess.check_output([sys.executable, ROOT / "tools/figures.py"], text=True) in STUDY


def test_the_first_exercise_gives_the_report_that_it_shows(monkeypatch):
    for folder in ("gofish", "golden", "legacy"):
        shutil.copytree(ROOT / folder, folder)
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()))
    path, change = Path("gofish/classic.py"), re.search(r"put `(.*?)` at the top", EXERCISES)[1]
    path.write_text(re.sub(r"def _press.*\n", rf"\g<0>        {change}\n", path.read_text()))
    done = subprocess.run([*GOFISH, "parity", "--seed", "1"], capture_output=True, text=True)
    report = re.search(r"(?s)```text\n(.*?)```", EXERCISES)[1]
    assert done.returncode == 1
    assert set(report.splitlines()) <= set(done.stdout.splitlines())


def test_the_pytest_recipe_passes_a_right_program_and_fails_a_wrong_one():
    recipe = {}
    exec(re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs/grading.md").read_text())[1], recipe)
    Path("src").mkdir()
    shutil.copy(FISH_C, "src")
    recipe["test_parity"]()
    Path("src/fish.c").write_text("int main(")
    with pytest.raises(AssertionError, match="error"):
        recipe["test_parity"]()


def test_the_bot_of_the_third_exercise_plays(gofish, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("mybot.py").write_text(re.search(r"(?s)```python\n(.*?)```", EXERCISES)[1])
    done = gofish("arena", "mybot:Listener", "legacy", "--games", 10)
    assert done.status == 0 and "mybot:Listener" in done.out
