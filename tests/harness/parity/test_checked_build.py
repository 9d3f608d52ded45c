"""The checked build, the line of a crash, and the way into a debugger."""

import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from unittest.mock import MagicMock, Mock

import pexpect
import pytest
from helpers import CPP, GOFISH, Edited, at_the_end, changed, folder, linux_only, one_line, written

from gofish.cli.debugger import DEBUGGERS
from gofish.harness.compare.pair import Pair
from gofish.harness.compare.play import Plan, play
from gofish.harness.parity.check import run_check
from gofish.harness.parity.checked_build import CheckedBuild
from gofish.harness.parity.goldens import load_goldens
from gofish.harness.parity.sessions import Part, Session
from gofish.harness.programs.build_folder import Settings, build_folder
from gofish.harness.programs.legacy import FISH_C
from gofish.harness.programs.sanitizers import read_report, with_missing_lines, working_sanitizers
from gofish.system.limits import Limit
from gofish.system.processes import Finished

C = FISH_C.read_text()
CRASHES = changed(C, "\tmine = nbooks(MACH);", "\t*(volatile int *)0 = 1;")
# The fault comes as the input ends, where status 1 and all the output would look right.
LUCKY = changed(C, *at_the_end("fflush(stdout); age[NRANK] += 0; exit(1);"))
WARNED_OF_BUT_RIGHT = """[[maybe_unused]] static int next(int turn) { return turn = ++turn % 2; }
    struct In { int& n; In(int& n) : n(n) {} }; struct Out { In in; int n; Out() : in(n), n(0) {} };
    void fail() { throw 1; } int never() { fail(); }"""
SOURCES = [Path("main.cpp"), Path("src/main.cpp"), Path("src/deck.cpp")]
STACK = """{}
    #0 0x7f1 in __GI_abort stdlib/abort.c:79
    #1 0x7f2  (/lib/libstdc++.so.6+0x9d918) (BuildId: 28)
    #2 0x563 in std::array<int, 13ul>::operator[](unsigned long) /usr/include/c++/12/array:208
    #3 0x564 in uninitialized(int) /tmp/a b/src/main.cpp:12:5
    #4 0x565 in main /tmp/a b/main.cpp:30

freed by thread T0 here:
    #0 0x566 in main /tmp/a b/main.cpp:29
"""
with_gdb = pytest.mark.skipif(
    next(filter(shutil.which, DEBUGGERS), None) != "gdb", reason="--debug does not start gdb here"
)


def compiler_that(script, monkeypatch):
    Path(written("cc", f'#!/bin/sh\n{script}\nexec gcc "$@"\n')).chmod(0o755)
    monkeypatch.setenv("CC", str(Path("cc").absolute()))


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


@pytest.mark.parametrize(
    ("message", "words", "is_undefined"),
    [
        ("/x/array:208: Assertion '__n < this->size()' failed.", "An index is out of", True),
        ("==1==ERROR: AddressSanitizer: heap-use-after-free on", "no longer exists", True),
        ("a.cpp:4:7: runtime error: load of value 9, which is not a valid value", "a value", True),
        ("a.cpp:4:7: runtime error: shift exponent 40 is too large", "leaves undefined", True),
        ("terminate called after throwing an instance of 'std::out_of_range'", "catches", False),
        ('a: a.c:3: f: Assertion `n && "out of bounds"\' failed.', "An assert fails", False),
        ("AddressSanitizer:DEADLYSIGNAL\nERROR: AddressSanitizer: ABRT on", "stops here", False),
    ],
)
def test_a_stack_becomes_the_students_own_lines_and_one_sentence(message, words, is_undefined):
    report = read_report(STACK.format(message).encode(), SOURCES)
    assert words in report.sentence and report.is_undefined == is_undefined
    assert str(report) == f"src/main.cpp:12: {report.sentence} Called from main.cpp:30."
    assert not read_report(STACK.format(message).encode(), [Path("other.cpp")]).places


def test_a_frame_with_only_a_base_name_as_on_macos():
    stack = b"    #0 0x1 in Deck::top() deck.cpp:7\n    #1 0x2 in main main.cpp:3\n"
    assert read_report(stack, SOURCES).places == ["src/deck.cpp:7", "main.cpp:3"]


def test_a_program_that_passes_by_luck_fails_unless_the_check_is_quick_or_not_strict(gofish, check):
    name, replay = written("mine.c", LUCKY), ["--replay", "1:n"]
    assert check(name).status == check(name, "--strict", "--no-strict").status == 0
    assert gofish("parity", "--candidate", name, *replay, "--no-strict").status == 0
    done = gofish("parity", "--candidate", name, *replay, "--verbose")
    place = f"mine.c:{line_of(LUCKY, 'age[NRANK] +=')}: An index is out of range. Called from"
    plain, _, details = done.out.partition(place)
    assert done.status == 1 and "#0 0x" in details and "#0" not in plain and "Parity" not in plain


def with_junk(checked, plain=""):
    """fish.c, which first runs one piece of code if an unset array holds junk, or else another."""
    is_junk = "junk(p) unsigned char *p; { return p[0] == p[9] && (*p == 0xfe || *p == 0xaa); }"
    start = f"{{ char a[99]; if (junk(a)) {{ {checked} }} else {{ {plain} }} }} greet();"
    return written("a.c", changed(C, "greet();", start) + is_junk)


@pytest.mark.sweep
def test_a_game_that_junk_in_an_unset_variable_changes_is_unsound(check):
    done = check(with_junk("exit(0);"), "--strict")
    assert done.status == 1 and "It plays golden no-input rightly as it is" in done.out


@pytest.mark.sweep
@pytest.mark.parametrize("checked", ['puts("one");', 'puts("other");'])
def test_a_wrong_game_that_junk_changes_gets_advice_and_no_verdict(check, checked):
    done = check(with_junk(checked, 'puts("one");'), "--strict")
    assert ("never given a value" in done.out) == ("other" in checked)
    assert "Not sound" not in done.out


@pytest.mark.sweep
def test_a_limit_that_only_the_checked_build_passes_is_said_to_be_that(check):
    done = check(with_junk('for (;;) puts("more");'), "--strict")
    one_line(done, 2, "floods its output", "though the plain build does not; an unset variable")


@pytest.mark.sweep
def test_a_run_that_passed_a_limit_gets_one_checked_run(check):
    starts = Path("starts").absolute()
    note = f'FILE *log = fopen("{starts}", "a"); fputc(46, log); fclose(log);'
    flood = 'for (;;) fputs("more", stderr);'
    done = check(with_junk(note + flood, flood), "--strict")
    assert starts.read_text() == "." and "had to be stopped too" in done.out


def test_a_sanitizer_that_hangs_is_tried_once():
    project, launch = Mock(), Mock()
    launch._replace().run.return_value = Finished(b"", b"", None, Limit.TIME)
    assert "limit on time" in working_sanitizers(project, launch).trouble
    assert launch._replace().run.call_count == 3  # both, and then each alone


def test_a_check_that_fails_warns_of_missing_braces_and_of_the_preprocessor(check):
    source = "#warning beware\nint main(int n) {\n  if (n)\n    n++;\n    n++;\n  return 0;\n}"
    out = check(written("a.c", source)).out
    assert "-Wmisleading-indentation" in out and "a.c:1: " in out and "beware" in out


@pytest.mark.sweep
def test_a_leak_and_a_warning_are_no_fault(check):
    source = changed(C, "greet();", "malloc(9); greet();") + "\n#warning beware\n"
    done = check(written("a.c", source), "--strict")
    assert done.status == 0 and "beware" not in done.out


@pytest.mark.sweep
def test_a_failed_assert_is_a_crash_and_no_undefined_behaviour(check):
    done = check(written("a.c", "#include <assert.h>\nint main() { assert(0); }"), "--strict")
    assert "a.c:2: An assert fails." in done.out and "Not sound" not in done.out


def test_a_quick_check_that_fails_shows_the_warnings_even_from_the_cache(check):
    name = written("a.cpp", "int& top() { int card = 1; return card; }\nint main() {}")
    for done in (check(name), check(name)):
        assert "\n  a.cpp:1: reference to " in done.out and "`make check`" in done.out


@pytest.mark.sweep
def test_grading_lists_it_by_default_and_leaves_the_score_alone(small_exam, gofish):
    reports = ["--json", "--csv", "g", "--feedback", "f"]
    done = gofish("grade", written("a.c", LUCKY), "false {seed}", "--sessions", 0, *reports)
    lucky, command = json.loads(done.out)["submissions"]
    assert lucky["score"] == 1 and "An index is out of range" in lucky["unsound"][0]
    assert all(
        lucky["unsound"][0] in Path(file).read_text() for file in ("g", "f/a.c.feedback.txt")
    )
    assert "not looked for" in command["notes"][0]
    assert "undefined behaviour" in lucky["attention"][-1]


def test_without_sanitizers_there_is_no_verdict_or_a_flag(check, gofish, monkeypatch):
    compiler_that('case "$*" in *-fsanitize*) echo no libasan >&2; exit 1;; esac', monkeypatch)
    name = written("a.c", C)
    one_line(check(name, "--strict"), 2, "no sanitizer works here: no libasan", "--no-strict")
    [row] = json.loads(gofish("grade", name, "--sessions", 0, "--json").out)["submissions"]
    assert row["score"] == 1 and "no libasan" in row["attention"][-1]


@pytest.mark.sweep
def test_the_one_sanitizer_that_works_is_used(check, monkeypatch):
    compiler_that('case "$*" in *=address*) echo no libasan >&2; exit 1;; esac', monkeypatch)
    done = check(written("a.c", LUCKY), "--strict")
    assert done.status == 1 and "An index is out of range" in done.out


@linux_only
@pytest.mark.sweep
@pytest.mark.parametrize(
    ("start", "cause"),
    [("exec stdbuf -oL", "undefined behaviour, so"), ("ulimit -v 4000000; exec", "ulimit -v")],
)
def test_a_use_after_free_is_never_unflagged(start, cause):
    uses = "{ char *malloc(), *p = malloc(9); free(p); *(volatile char *)p; } greet();"
    name = written("a.c", changed(C, "greet();", uses))
    argv = [*GOFISH, "grade", name, "--sessions", "0", "--json", "--unconfined"]
    done = subprocess.run(["sh", "-c", f'{start} "$@"', "sh", *argv], capture_output=True)
    assert cause in json.loads(done.stdout)["submissions"][0]["attention"][-1]


@pytest.mark.sweep
def test_a_sanitizer_that_often_dies_before_main_is_started_again(check, monkeypatch):
    count = Path("starts").absolute()
    dies = f"""#include <stdio.h>
    __attribute__((constructor)) static void start(void) {{
        FILE *log = fopen("{count}", "a"); fputc('.', log); fflush(log);
        if (ftell(log) % 3) *(volatile int *)0 = 0;
    }}"""
    add = f'set -- "$@" -x c {Path(written("dies.c", dies)).absolute()}'
    compiler_that(f'case "$*" in *-fsanitize*"-o program"*) {add};; esac', monkeypatch)
    done = check(written("a.c", C), "--strict")
    assert done.status == 0 and "Warning" not in done.out
    assert len(count.read_text()) == 3 * (len(load_goldens()) + 1)  # and the trial program


def test_a_session_that_fails_is_played_to_the_checked_build_though_it_is_no_golden(monkeypatch):
    played = []
    monkeypatch.setattr(CheckedBuild, "_fault_in", lambda _, session, *runs: played.append(session))
    plan = Plan(
        Pair(Edited(), Edited((b"what", b"Eh"))), [Session(b"\nx\n", 1, part=Part.GENERATED)]
    )
    check = run_check(plan, play(plan, jobs=0), jobs=0)
    check.check_sources(MagicMock(), is_strict=True, sanitizers=Mock())
    assert played == [check.examples[0].difference.case]


def test_a_check_that_cannot_be_built_is_no_pass(check):
    name = written("a.c", f"#ifdef _GLIBCXX_DEBUG\n#error no checks\n#endif\n{C}")
    one_line(check(name, "--strict"), 2, "could not be checked", "no checks")


@linux_only
def test_a_frame_with_only_an_address_gets_its_line():
    with build_folder(Settings(should_link_shim=False)) as scratch:
        project = scratch.prepare(written("a.c", "\nint main() { return 0; }")).project
        program = str(project.build_again(["-g1"]))
        address = re.search(r"(\w+) T main", subprocess.check_output(["nm", program], text=True))[1]
        stack = f"    #0 0x1 in main ({program}+0x{address})\n".encode()
        report = read_report(with_missing_lines(stack, program, project), [Path("a.c")])
    assert report.places == ["a.c:2"]


def test_a_crash_names_its_line_with_no_option(check):
    done = check(folder({"src/game.c": "int main() {\nreturn *(volatile int *)0;\n}"}))
    assert "\nsrc/game.c:2: This follows a pointer or a reference that is null.\n" in done.out
    assert " --debug\n" in done.out


@pytest.mark.sweep
@pytest.mark.parametrize("compiler", ["g++", "clang++"])
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("class Console {", f"{WARNED_OF_BUT_RIGHT} class Console {{", None),
        ("void whole() {", "int whole() {", "ends without returning a value"),
        (
            "for (auto& a : age) if (a > 0) a--;",
            "for (int i = 0; i <= 13; ++i) if (age[i] > 0 && i < 13) --age[i];",
            "An index is out of range",
        ),
        ("int r = pull(s); std", "throw 1; int r = pull(s); std", "nothing catches it"),
    ],
    ids=["right", "no return", "past the end", "uncaught"],
)
def test_slips_in_cpp_under_each_compiler(check, monkeypatch, compiler, old, new, words):
    if not shutil.which(compiler):
        pytest.skip(f"{compiler} is not installed")
    if compiler == "g++" and "clang" in subprocess.check_output(["g++", "--version"], text=True):
        pytest.skip("g++ is another name for clang++ here")
    monkeypatch.setenv("CXX", compiler)
    done = check(written("a.cpp", changed(CPP, old, new)), "--strict")
    assert done.status == bool(words)
    assert not words or any(
        f"a.cpp:{line_of(CPP, old)}: " in line and words in line for line in done.out.split("\n")
    )


@pytest.mark.sweep
@with_gdb
def test_the_pasted_command_stops_gdb_at_the_crash(check):
    words = shlex.split(
        check(written("my game.c", CRASHES)).out.split("Debug it:\n")[1].split("\n")[0]
    )
    gdb = pexpect.spawn(GOFISH[0], [*GOFISH[1:], *words[words.index("parity") :]], timeout=60)
    gdb.expect(f"SIG(ABRT|SEGV)(?s:.*)my game.c.*:{line_of(CRASHES, '*(volatile')}(?s:.*)\\(gdb\\)")
    gdb.sendintr()
    gdb.expect("\\(gdb\\)")
    gdb.sendline("quit\ny")
    gdb.expect(pexpect.EOF)
    assert gdb.wait() == 1


@pytest.mark.sweep
@with_gdb
def test_the_debugger_stops_at_undefined_behaviour_that_changes_no_output():
    argv = [*GOFISH, "parity", "--candidate", written("a.c", LUCKY), "--sessions", "1", "--debug"]
    done = subprocess.run(argv, input="", capture_output=True, text=True)
    stack = done.stdout.partition("Starting gdb")[2]
    assert done.returncode == 1 and f"a.c:{line_of(LUCKY, 'age[NRANK] +=')}\n" in stack


def test_the_debugger_is_given_the_seed_and_the_input(check, monkeypatch):
    fake = '#!/bin/sh\necho "seed $FISH_SEED, ${4#*=}"; eval "cat ${3#*set args}"'
    for name in ("gdb", "lldb"):
        Path(written(f"bin/{name}", fake)).chmod(0o755)
    monkeypatch.setenv("PATH", str(Path("bin").absolute()), prepend=":")
    monkeypatch.setattr("gofish.cli.debugger.DEBUGGERS", ["gdb"])
    done = check(written("a.c", changed(C, "what?", "Eh?")), "--debug", "--replay", r"7:\nx\n")
    assert done.status == 1 and done.out.endswith("seed 7, start\n\nx\n")
    one_line(check("false {seed}", "--debug"), 2, "needs the source code")
