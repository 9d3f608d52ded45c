"""`gofish compare`, from end to end."""

import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from helpers import GOFISH, ROOT, folder, linux_only, one_line, sh, written, zipped


@pytest.mark.sweep
def test_the_walk_through_of_the_manual_prints_what_it_shows(gofish):
    shutil.copytree(ROOT / "docs/postage", ".", dirs_exist_ok=True)
    page = (ROOT / "docs/safety-net.md").read_text("utf-8")
    runs = re.findall(r"(?m)^gofish (compare old\.c.*)\n```\n\n```text\n([^`]*)", page)
    done = [gofish(*shlex.split(line)) for line, _ in runs]
    assert [(one.status, one.err) for one in done] == [(0, ""), (1, "")]
    for one, (_, shown) in zip(done, runs, strict=True):
        assert re.sub(r"(?m) /[^\s,]*", " PATH", one.out).endswith(
            re.sub(r" /[^\s,]*", " PATH", shown)
        )


def test_a_difference_is_shown_with_its_input_and_both_sides_errors(compare):
    old, new = sh("cat; echo hm >&2"), sh("sed 2d; echo oops >&2")
    done = compare(old, new, "--sessions", 5, "--ignore-stderr")
    assert done.status == 1
    assert "\ninputs    stopped at 2 of 2\ngenerated not run" in done.out
    assert "The input (2 bytes, shrunk from 3014)" in done.out and "\n+ new       [exit" in done.out
    assert done.out.endswith("error:\n  hm\n\nThe new program's standard error:\n  oops\n")


def test_a_traceback_is_not_the_same_as_a_message(compare):
    old = sh("cat; echo not a number >&2; exit 1")
    new = written("new.py", "print(open(0).read(), end=''); int('x')")
    done = compare(old, new)
    assert done.status == 1 and "- old       not a number$\n+ new       Traceback" in done.out
    assert compare(old, new, "--ignore-stderr").status == 0


@pytest.mark.parametrize(
    ("new", "files", "evidence"),
    [
        ("echo no >report.txt", ["report.txt"], "+ new       no$"),
        ("cat >other.txt", ["other.txt", "report.txt"], "- old       [no such file]"),
        ("cat >report.txt; rm sub/kept", ["sub/kept"], "- old       [left as it was]"),
        ("cat >report.txt; echo KEPT >sub/kept", ["sub/kept"], "+ new       KEPT$"),
        ("cat >report.txt; rm -r sub; touch sub", ["sub", "sub/", "sub/kept"], "[no such file]"),
        ("cat >report.txt; mkdir made", ["made/"], "+ new       [a folder]"),
        ("cat >report.txt; ln -s sub link", ["link"], "a link to sub"),
    ],
)
def test_the_files_that_a_run_leaves_count(compare, new, files, evidence):
    written("sub/kept", "kept\n")
    found = json.loads(compare(sh("cat >report.txt"), sh(new), "--json").out)["difference"]
    assert (found["verdict"], found["files"]) == ("leaves different files", files)
    assert evidence in "\n".join(found["dialogue"])
    assert sorted(map(str, Path().rglob("*"))) == ["in", "in/long", "in/short", "sub", "sub/kept"]


def test_each_run_has_a_fresh_copy_and_the_users_folder_is_untouched(compare):
    written("log.txt", "mine\n"), written(".rc", "set\n"), Path("out").mkdir()
    Path("link").symlink_to(Path("log.txt").absolute())
    script = (
        'cat >scratch; cat scratch log.txt .rc; ls . "$TMPDIR"; rm scratch; echo more >>log.txt'
    )
    script += '; echo more >>link; touch out/a "$TMPDIR/b"; test ! -e in'
    done = compare(sh(script), sh(script), "--sessions", 15)
    assert done.status == 0 and Path("log.txt").read_text() == "mine\n"
    assert not list(Path("out").iterdir())


def test_a_file_that_only_one_writes_but_that_was_there_already_gets_a_warning(compare):
    written("same.txt", "same\n")
    writes = sh("cat; echo same >same.txt")
    done = compare(writes, "cat")
    assert done.status == 0 and "Warning: Only one of the programs writes same.txt." in done.out
    assert "Warning" not in compare(writes, writes).out


def test_a_script_that_writes_beside_itself_writes_in_the_copy(compare):
    script = "import os; open(os.path.dirname(__file__) + '/log', 'w').write({!r})"
    done = compare(written("a.py", script.format("a")), written("b.py", script.format("b")))
    assert "The file log:" in done.out and not Path("log").exists()


def test_a_folder_or_an_archive_runs_in_a_copy_of_its_own(compare):
    script = "print(open('data.txt').read())"
    old = folder({"a.py": script, "data.txt": "1"}, "old")
    assert compare(old, zipped({"b/b.py": script, "b/data.txt": "1"})).status == 0
    assert "+ new       2$" in compare(old, folder({"b.py": script, "data.txt": "2"})).out


def test_a_folder_that_is_too_large_to_copy_is_refused(compare, monkeypatch):
    monkeypatch.setattr("gofish.system.files.MAX_FILES", 3)
    for number in range(4):
        written(f".git/{number}", "")
    assert compare("cat", "cat").status == 0
    Path(".git").rename("notes")
    one_line(compare("cat", "cat"), 2, "run this from a smaller folder")


@pytest.mark.sweep
def test_standard_input_is_a_file(compare):
    twice = "int main() { int c, n; for (n = 2; n--; rewind(stdin)) while ((c = getchar()) >= 0)"
    old = written("old.c", f"#include <stdio.h>\n{twice} putchar(c); }}")
    assert compare(old, "cat").status == 1
    assert compare(old, written("new.py", "print(open(0).read() * 2, end='')")).status == 0


@pytest.mark.sweep
def test_no_path_that_we_chose_makes_a_difference(compare):
    old = (
        'int main(int n, char **v) { puts(v[0]); fflush(0); system("pwd | cksum; echo $TMPDIR"); }'
    )
    new = "import os, sys; print(sys.argv[0], flush=True); os.system('pwd | cksum; echo $TMPDIR')"
    assert compare(folder({"a.c": old}, "old"), folder({"__main__.py": new}, "newer")).status == 0
    assert compare(sh("pwd; cat"), sh("pwd")).status == 1  # and the old one is not called unsteady


@pytest.mark.sweep
@linux_only
@pytest.mark.parametrize("locale", [{}, {"LC_CTYPE": "C"}])
def test_a_program_gets_the_users_locale_and_not_pythons(compare, locale):
    old, new = sh("echo $LC_CTYPE"), f"echo {locale.get('LC_CTYPE', '')}"
    argv = [*GOFISH, "compare", old, new, "--inputs", "in"]
    assert subprocess.run(argv, env={"PATH": os.defpath, **locale}).returncode == 0


@pytest.mark.sweep
def test_the_largest_input_may_be_spelled_out_but_a_flood_is_stopped(compare):
    Path("in/long").write_bytes(bytes(2**20))
    assert compare("base64", "base64").status == 0
    assert "floods its output" in compare("cat", "yes").out


def test_a_difference_as_json(compare):
    done = compare("sh -c 'echo $(wc -l)'", "grep -c ''", "--json")
    report = json.loads(done.out)
    assert (done.status, report["parity"], len(report["difference"]["input"])) == (1, False, 1)
    assert report["inputs"] == {"matched": 1, "failed": 1, "total": 2}


def test_any_exit_status_may_match_but_one_result_for_all_inputs_gets_a_warning(compare):
    done = compare(*["sh -c 'cat; exit 7'"] * 2)
    assert done.status == 0 and "Warning" not in done.out
    assert "Warning: Every input gave the same" in compare("true", "true").out


def test_no_verdict_without_a_steady_old_program_and_one_new_one(compare):
    one_line(compare("sh -c 'echo $$'", "cat"), 2, "the old program differs from itself on in/")
    one_line(compare("sh -c 'kill -9 $$'", "cat"), 2, "the old program crashes")
    written("new/a.py", ""), written("new/b.py", "")
    one_line(compare("cat", "new"), 2, "any of a.py and b.py")


def test_sources_find_the_current_folders_files_and_have_the_real_rand(compare):
    written("data", "here")
    source = 'int main() { srand(1); return rand() == 16838 || system("cat data"); }'
    assert compare("cat data", written("new/a.c", source)).status == 0


@pytest.mark.parametrize("new", ["sh absent.sh", "cat"])
def test_an_old_program_that_never_works_gives_no_verdict(compare, new):
    one_line(compare("sh absent.sh", new), 2, "fails on every input", "absent.sh")


def test_clearing_up_never_follows_a_link_that_a_run_has_left(gofish, monkeypatch):
    shared = Path(written("shared/app.ini", "mine")).absolute()
    written("here/conf/app.ini", ""), written("here/in/a", "1"), written("here/in/b", "2")
    monkeypatch.chdir("here")
    program = sh(f"cat conf/app.ini -; rm -r conf; ln -s {shared.parent} conf")
    assert gofish("compare", program, program, "--inputs", "in").status == 0
    assert shared.read_text() == "mine"


def test_a_link_within_the_folder_is_a_link_in_its_copy(compare):
    written("v1/real", "old\n")
    Path("link").symlink_to("v1/real"), Path("latest").symlink_to("v1")
    assert compare("tee link", "tee v1/real").status == 0
    assert compare("tee latest/real", "tee v1/real").status == 0
    assert compare(sh("cat >link; cat v1/real"), sh("cat v1/real; cat >link")).status == 1
    assert compare(*[sh("cat latest/real link -; rm latest link")] * 2).status == 0


@linux_only
def test_an_executable_in_the_current_folder_has_the_name_that_its_source_would(compare):
    shutil.copy(shutil.which("dash") or shutil.which("bash"), "old")
    shutil.rmtree("in")
    written("in/name", "echo $0")
    assert compare("./old", written("new.py", "import sys; print(sys.argv[0])")).status == 0


def test_a_program_may_remove_its_temporary_folder(compare):
    assert compare(*[sh('cat; rmdir "$TMPDIR"')] * 2).status == 0
