"""--strict, the line of a crash, and the way into a debugger."""

import json
import shlex
import shutil
from pathlib import Path

import pexpect
import pytest
from helpers import CPP, GOFISH, at_the_end, changed, folder, one_line, written

from gofish.programs import checks
from gofish.programs.legacy import FISH_C

C = FISH_C.read_text()
CRASHES = changed(C, "\tmine = nbooks(MACH);", "\t*(volatile int *)0 = 1;")
SOURCES = [Path("main.cpp"), Path("src/main.cpp")]
STACK = """{}
    #0 0x7f1 in __GI_abort stdlib/abort.c:79
    #1 0x7f2  (/lib/libstdc++.so.6+0x9d918) (BuildId: 28)
    #2 0x563 in std::array<int, 13ul>::operator[](unsigned long) /usr/include/c++/12/array:208
    #3 0x564 in uninitialized(int) /tmp/a b/src/main.cpp:12:5
    #4 0x565 in main /tmp/a b/main.cpp:30
"""


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("/x/array:208: Assertion '__n < this->size()' failed.", "An index is out of range."),
        ("==1==ERROR: AddressSanitizer: heap-use-after-free on", "no longer exists"),
        (
            "a.cpp:4:7: runtime error: load of value 254, which is not a valid value",
            "given a value",
        ),
        ("terminate called after throwing an instance of 'std::out_of_range'", "nothing catches"),
        ("a.cpp:4:7: runtime error: shift exponent 40 is too large", "leaves undefined"),
        ("==1==ERROR: AddressSanitizer: ABRT on unknown address", "The program crashes here."),
    ],
)
def test_a_stack_becomes_the_students_own_line_and_one_sentence(message, words):
    [slip] = checks.slip_in_stack(STACK.format(message).encode(), SOURCES)
    assert slip.startswith("src/main.cpp:12: ") and words in slip
    assert not checks.slip_in_stack(STACK.format(message).encode(), [Path("other.cpp")])


def test_only_certain_warnings_in_the_students_own_files_count():
    warnings = b"""./main.cpp:1:2: warning: no return statement in function [-Wreturn-type]
main.cpp:2:2: warning: control reaches end of non-void function [-Wreturn-type]
main.cpp:3:2: warning: function does not return a value in all control paths [-Wreturn-type]
main.cpp:4:2: warning: 'n' may be used uninitialized [-Wmaybe-uninitialized]
main.cpp:5:2: warning: unused variable 'n' [-Wunused-variable]
src/main.cpp:6:2: warning: operation on 'n' may be undefined [-Wsequence-point]
/usr/include/x.h:7:2: warning: 'n' is used uninitialized [-Wuninitialized]"""
    slips = checks.slips_in_warnings(warnings, checks.CERTAIN, SOURCES)
    assert [slip.split()[0] for slip in slips] == ["main.cpp:1:", "src/main.cpp:6:"]


def test_a_program_that_passes_by_luck_fails_only_with_strict(check):
    """The fault comes as the input ends, where status 1 and all the output would look right."""
    text = changed(C, *at_the_end("fflush(stdout); age[NRANK] += 0; exit(1);"))
    name = written("mine.c", text)
    assert check(name).status == 0
    done = check(name, "--strict", "--verbose")
    place = f"mine.c:{line_of(text, 'age[NRANK] +=')}: An index is out of range.\n"
    plain, _, details = done.out.partition(place)
    assert done.status == 1 and "#0 0x" in details and "#0" not in plain and "Parity" not in plain


def test_a_game_that_junk_in_an_unset_variable_changes_is_unsound(check):
    is_junk = "junk(p) unsigned char *p; { return p[0] == p[9] && (*p == 0xfe || *p == 0xaa); }"
    source = changed(C, "greet();", "{ char a[99]; if (junk(a)) exit(0); } greet();") + is_junk
    done = check(written("a.c", source), "--strict", "--replay", "1:n")
    assert done.status == 1 and "before it" in done.out and "given a value" in done.out


def test_the_starter_and_a_leak_are_sound(check):
    done = check(
        written("a.c", changed(C, "greet();", "malloc(9); greet();")), "--strict", "--json"
    )
    assert (done.status, json.loads(done.out)["unsound"]) == (0, [])


def test_grading_lists_it_and_leaves_the_score_alone(small_exam, gofish):
    names = written("a.c", changed(C, "greet();", "{ int n = 0; n = n++; } greet();")), "false"
    done = gofish(
        "grade", *names, "--strict", "--sessions", 0, "--json", "--csv", "g", "--feedback", "f"
    )
    lucky, command = json.loads(done.out)["submissions"]
    assert lucky["score"] == 1 and lucky["unsound"][0].startswith("a.c:55: This changes a variable")
    assert all("a.c:55" in Path(file).read_text() for file in ("g", "f/a.c.feedback.txt"))
    assert "checked nothing" in command["warnings"][0] and lucky["attention"]


def test_without_sanitizers_it_says_so_and_still_reads_the_warnings(check, monkeypatch):
    written("cc", '#!/bin/sh\ncase "$*" in *-fsanitize*) exit 1;; esac; exec g++ "$@"')
    Path("cc").chmod(0o755)
    monkeypatch.setenv("CXX", "./cc")
    done = check(written("a.cpp", "int f() {}\nint main() {}"), "--strict")
    assert "no working sanitizers" in done.out and "a.cpp:1: This function ends" in done.out


def test_a_check_that_cannot_be_built_is_no_pass(check):
    name = written("a.c", f"#ifdef _GLIBCXX_DEBUG\n#error no checks\n#endif\n{C}")
    one_line(check(name, "--strict"), 2, "--strict could not finish", "no checks")


def test_a_crash_names_its_line_with_no_option(check):
    done = check(folder({"src/game.c": "int main() {\nreturn *(volatile int *)0;\n}"}))
    assert "\nsrc/game.c:2: A null pointer is followed.\n" in done.out
    assert done.out.endswith(" --debug\n")


@pytest.mark.sweep
@pytest.mark.parametrize("compiler", ["g++", "clang++"])
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("class Console {", "class Console {", None),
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
    monkeypatch.setenv("CXX", compiler)
    done = check(written("a.cpp", changed(CPP, old, new)), "--strict")
    assert done.status == bool(words)
    assert not words or any(
        f"a.cpp:{line_of(CPP, old)}: " in line and words in line for line in done.out.split("\n")
    )


@pytest.mark.sweep
@pytest.mark.skipif(not shutil.which("gdb"), reason="gdb is not installed")
def test_the_pasted_command_stops_gdb_at_the_crash(check):
    words = shlex.split(check(written("my game.c", CRASHES)).out.splitlines()[-1])
    gdb = pexpect.spawn(GOFISH[0], [*GOFISH[1:], *words[words.index("parity") :]], timeout=60)
    gdb.expect(f"SIGSEGV(?s:.*)my game.c.*:{line_of(CRASHES, '*(volatile')}(?s:.*)\\(gdb\\)")
    gdb.sendintr()
    gdb.expect("\\(gdb\\)")
    gdb.sendline("quit\ny")
    gdb.expect(pexpect.EOF)
    assert gdb.wait() == 1


def test_the_debugger_is_given_the_seed_and_the_input(check, monkeypatch):
    fake = '#!/bin/sh\necho "seed $FISH_SEED, $5"; eval "cat ${3#set args}"'
    for name in ("gdb", "lldb"):
        Path(written(f"bin/{name}", fake)).chmod(0o755)
    monkeypatch.setenv("PATH", str(Path("bin").absolute()), prepend=":")
    monkeypatch.setattr("gofish.cli.debugger.DEBUGGERS", ["gdb"])
    done = check(written("a.c", changed(C, "what?", "Eh?")), "--debug", "--replay", r"7:\nx\n")
    assert done.status == 1 and done.out.endswith("seed 7, start\n\nx\n")
    one_line(check("false", "--debug"), 2, "needs the source code")
