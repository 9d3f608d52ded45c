"""`gofish compare`, from end to end."""

import json
import re
import shlex
import shutil

import pytest
from helpers import ROOT, one_line, written


@pytest.fixture
def compare(gofish):
    written("in/short", "a\n")
    written("in/long", "some text\n" * 300 + "and no newline")
    return lambda *words: gofish("compare", *words, "--inputs", "in")


@pytest.mark.sweep
def test_the_walk_through_of_the_manual_prints_what_it_shows(gofish):
    shutil.copytree(ROOT / "docs/postage", ".", dirs_exist_ok=True)
    page = (ROOT / "docs/safety-net.md").read_text("utf-8")
    runs = re.findall(r"(?m)^gofish (compare old\.c.*)\n```\n\n```text\n([^`]*)", page)
    done = [gofish(*shlex.split(line)) for line, _ in runs]
    assert done == [(0, runs[0][1], ""), (1, runs[1][1], "")]


def test_a_difference_is_shown_with_its_input_and_standard_error(compare):
    done = compare("cat", "sh -c 'sed 2d; echo oops >&2'", "--sessions", 5)
    assert done.status == 1 and done.out.endswith("  oops\n")
    assert done.out.startswith("inputs    stopped at 2 of 2\nspliced   not run")
    assert "The input (2 bytes, shrunk from 3014)" in done.out and "\n+ new       [exit" in done.out


def test_a_difference_as_json(compare):
    done = compare("sh -c 'echo $(wc -l)'", "grep -c ''", "--json")
    report = json.loads(done.out)
    assert (done.status, report["parity"], len(report["difference"]["input"])) == (1, False, 1)
    assert report["inputs"] == {"matched": 1, "failed": 1, "total": 2}


def test_any_exit_status_may_match_but_one_result_for_all_inputs_gets_a_warning(compare):
    done = compare(*["sh -c 'cat; exit 7'"] * 2)
    assert done.status == 0 and "Warning" not in done.out
    assert "Warning: Every input gave the same" in compare("false", "false").out


def test_no_verdict_without_a_steady_old_program_and_one_new_one(compare):
    one_line(compare("sh -c 'echo $$'", "cat"), 2, "the old program differs from itself on in/")
    one_line(compare("sh -c 'kill -9 $$'", "cat"), 2, "the old program crashes")
    written("new/a.py", ""), written("new/b.py", "")
    one_line(compare("cat", "new"), 2, "any of a.py and b.py")


def test_sources_run_in_the_current_folder_with_the_real_rand(compare):
    written("data", "here")
    source = 'int main() { srand(1); return rand() == 16838 || system("cat data"); }'
    assert compare("cat data", written("new/a.c", source)).status == 0


def test_two_programs_that_never_ran_get_a_warning_even_on_one_input(gofish):
    written("one/input", "5\n")
    done = gofish("compare", "sh olld.sh", "sh neww.sh", "--inputs", "one")
    assert "may prove little" in done.out
