"""A run of `gofish compare` does what it would do by hand, or else there is no verdict."""

import json
import os
import shutil
import subprocess
import venv
from pathlib import Path

import pytest
from helpers import GOFISH, folder, one_line, sh, written


@pytest.fixture(autouse=True)
def in_a_subfolder(private_folders, monkeypatch):
    Path("here").mkdir()
    monkeypatch.chdir("here")


def script(name, text):
    Path(written(name, f"#!/bin/sh\n{text}\n")).chmod(0o755)
    return name


def test_the_report_starts_with_what_ran(compare):
    written(".git/HEAD", ""), written(".venv/pyvenv.cfg", ""), written("node_modules/a", "")
    new, here = written("new.py", "print(open(0).read(), end='')"), Path.cwd()
    assert compare("cat -", new).out.startswith(
        f"old       {shutil.which('cat')} -\n"
        f"new       {here}/new.py, with {shutil.which('python3')}, under the name program\n"
        f"run in    a copy of {here}\n"
        "left out  .git (version control) and in (the inputs)\n"
        "linked    .venv and node_modules\n\n"
    )
    report = json.loads(compare("cat -", new, "--json").out)
    assert (report["old"]["arguments"], report["new"]["path"]) == (["-"], f"{here}/new.py")
    assert report["new"]["left_out"] == {".git": "version control", "in": "the inputs"}


def test_the_words_of_a_command_are_never_changed(compare):
    written("in/path", "a ../ b\n")
    assert compare("grep -vF ../", "grep ''").status == 1


@pytest.mark.parametrize("words", ["tee ../r.txt", "dd of=../r.txt", sh("cat >../r.txt")])
def test_an_argument_that_names_something_above_is_refused(compare, words):
    written("../r.txt", "mine")
    one_line(compare("cat", words), 2, "../r.txt lies above", "run this from the folder above")
    assert Path("../r.txt").read_text() == "mine"


def test_the_program_itself_is_found_where_it_is(compare):
    above, inside = script("../tools/up", "cat; : >made"), script("in.sh", 'cat; : >"${0%/*}/made"')
    assert compare(f"{above} -x", f"{Path(inside).absolute()} -x").status == 0
    assert not Path("made").exists()


def test_a_name_that_is_both_a_command_and_a_folder_is_refused(compare):
    folder({"main.py": ""}, "expand")
    one_line(compare("expand", "expand/main.py"), 2, "./expand", shutil.which("expand"))
    assert compare("./expand", "expand/main.py").status == 0


def test_folders_of_builds_are_copied_as_far_as_they_fit(compare):
    written("target/rate", "7"), written("out/CMakeCache.txt", ""), written("out/CMakeFiles/a", "")
    assert compare(sh("cat target/rate out/CMakeFiles/a"), "printf 7").status == 0
    assert "The file out/log:" in compare(sh("cd out; cat >log"), sh("cd out; : >log")).out
    os.truncate(written("out/big", ""), 101 * 2**20)
    done = compare(sh("cd target; cat rate"), "printf 7")
    assert done.status == 0 and "and out (too large to copy)\n" in done.out
    one_line(compare("cat out/big", "cat"), 2, "smaller folder")


def test_the_same_failure_on_every_input_is_no_verdict(compare):
    banner = sh("echo Rates 1.0; cat ../absent; exit 1")
    one_line(compare(banner, banner), 2, "fails on every input and always prints the same")
    for follows_its_input in (sh("cat; exit 1"), sh("cat >out; exit 1")):
        assert compare(follows_its_input, follows_its_input).status == 0
    Path("in/long").unlink()
    assert compare(banner, banner).status == 0


@pytest.mark.parametrize("name", ["../report.txt", "../../report.txt"])
def test_what_is_left_above_the_copy_counts(compare, name):
    old = sh(f"cat {name} 2>&1; cat >{name}")
    assert compare(old, old).status == 0
    done = compare(old, sh(f"cat {name} 2>&1; : >{name}"))
    assert f"The file {name}:" in done.out and not Path(name).exists()


def test_a_run_that_changes_a_real_folder_is_no_verdict(compare):
    writes = "import os; open(os.path.dirname(__file__) + '/report', 'w').write({!r})"
    old, new = (written(f"../{name}/a.py", writes.format(name)) for name in ("old", "new"))
    one_line(compare(old, new), 2, "the old program changed", "old/report")
    one_line(compare("cat", f"tee {Path.cwd()}/log"), 2, "the new program changed", "here/log")
    assert compare("cat", f"tee {Path.cwd()}/a.gcda").status == 0


def test_a_change_that_keeps_a_files_size_or_its_time_too_is_seen(compare):
    data = Path(written("data", "old")).absolute()
    keeps_both = sh("cp -p data was; printf new >data; touch -r was data; rm was")
    assert compare("true", keeps_both).status == 1
    os.utime(data, (0, 0))
    one_line(compare("true", sh(f"printf new >{data}")), 2, "here/data")


def test_so_is_one_that_changes_a_folder_that_it_is_given_or_lies_in(compare):
    there = Path(written("../there/report", "")).resolve().parent
    one_line(compare("cat", sh(f"cd {there} && tee report")), 2, "there/report")
    shell = shutil.copy("/bin/sh", there)
    one_line(compare("cat", f"{shell} -c 'tee ${{0%/*}}/other'"), 2, "there/other")


@pytest.mark.parametrize(
    "words", ["cat | sort", "cat -|sort", "cat ->out", "cat 2>&1", "A=1 cat", "cat -;true", "cat &"]
)
def test_what_only_a_shell_would_understand_is_refused(compare, words):
    one_line(compare("cat", words), 2, "no shell sees a command", "sh -c")


def test_a_quoted_operator_is_a_word_like_any_other(compare):
    assert compare("tr '|' \\>", 'tr "|" ">"').status == 0


def test_only_a_program_that_misses_something_gets_the_warning_about_the_copy(compare):
    written("../rates", "a")
    reads_above = written("new.sh", "cat ../rates")
    assert "cannot find something" in compare("cat", f"sh {reads_above}").out
    fails_by_itself = compare("cat", sh("echo oops >&2; exit 3"))
    assert fails_by_itself.status == 1 and "Warning" not in fails_by_itself.out


def test_a_later_run_that_changes_a_real_folder_gets_a_warning(compare):
    program = sh(f"grep -qx a && : >{Path.cwd()}/log; true")
    assert "here/log changed in the real folder" in compare(program, program).out


def test_a_py_file_runs_in_the_users_environment(compare, monkeypatch):
    venv.create(".venv", symlinks=True)
    written(next(Path().glob(".venv/lib/*/site-packages")) / "rates.py", "RATE = 7")
    written("../lib/above.py", ""), written("lib/below.py", "")
    new = written("new.py", "import above, below, rates; print(rates.RATE, end='')")
    monkeypatch.setenv("PYTHONPATH", "../lib:lib")
    assert compare("printf 7", sh(".venv/bin/python new.py")).status == 0
    done = compare("printf 7", new)
    assert done.status == 1 and "Warning: The new program cannot find something" in done.out
    Path(".venv").rename("../env")
    assert compare("printf 7", "../env/bin/python new.py").status == 0
    Path("../env").rename(".venv")
    monkeypatch.setenv("PATH", str(Path(".venv/bin").absolute()), prepend=":")
    assert compare("printf 7", new).status == 0


def test_a_link_to_a_script_elsewhere_finds_its_neighbours(compare):
    (
        written("../src/rates.py", ""),
        Path("new.py").symlink_to(written("../src/a.py", "import rates")),
    )
    assert compare("true", "new.py").status == 0


def test_a_py_file_does_not_find_our_modules(compare):
    assert "No module named 'kinds'" in compare("true", written("new.py", "import kinds")).out


def test_a_link_to_the_folder_itself_is_one_link(compare):
    written("sub/data", "7")
    Path("current").symlink_to("."), Path("sub/up").symlink_to("..")
    assert compare(sh("cat current/sub/up/sub/data; test -L current"), "printf 7").status == 0
    assert compare("tee current/made", "tee made").status == 0 and not Path("made").exists()


@pytest.mark.sweep
def test_a_run_may_leave_folders_and_files_locked(compare):
    without_roots_powers = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]
    written("kept/a", "")
    program = sh(
        'mkdir new "$TMPDIR/d"; cat >new/a; : >"$TMPDIR/d/a"; : >kept/b'
        '; chmod 0 new/a new; chmod 500 kept "$TMPDIR/d" "$TMPDIR" .'
    )
    argv = [*GOFISH, "compare", program, program, "--inputs", "in", "--sessions", "3"]
    done = subprocess.run([*without_roots_powers, *argv] if os.geteuid() == 0 else argv)
    assert done.returncode == 0


def test_generated_junk_that_crashes_the_old_program_is_skipped(compare):
    def crashing_unless(sizes):
        return sh(f"case $(($(wc -c))) in {sizes}) ;; *) kill -SEGV $$;; esac")

    words = crashing_unless("2|3014"), "true", "--sessions", 9, "--seed", 1
    counts = json.loads(compare(*words, "--json").out)["sessions"]
    assert counts["skipped"] > 0 == counts["failed"] and counts["skipped"] + counts["matched"] == 9
    assert f"skipped   {counts['skipped']} of those" in compare(*words).out
    one_line(compare(crashing_unless("2"), "true"), 2, "the old program crashes on in/long")


def test_a_long_line_that_is_cut_says_so(compare):
    written("in/long", "x" * 200)
    old = sh("test $(tr -cd x | wc -c) -lt 200")
    assert " [41 more characters]\n" in compare(old, "true").out


@pytest.mark.parametrize("place", [".", '"$TMPDIR"'])
def test_two_programs_that_fill_the_disk_are_never_a_verdict(compare, place):
    program = sh(f"dd if=/dev/null of={place}/big bs=1048576 seek=257 2>/dev/null")
    done = compare(program, program)
    one_line(done, 2, "the old program writes too much to files")
    assert "256 MiB" in done.out
