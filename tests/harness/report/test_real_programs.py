"""What only a real program can show: buffers, sanitizers, terminals and the shim."""

import json
from pathlib import Path

import pytest
from helpers import (
    Edited,
    assert_no_parity,
    at_the_end,
    built,
    command,
    linux_only,
    one_line,
    shell,
)

from gofish.harness.compare.play import Plan, Result
from gofish.harness.compare.runs import Run
from gofish.harness.parity.check import doubt_about_variant, run_check
from gofish.harness.parity.game_command import Crash, crash_of
from gofish.harness.parity.sessions import Session
from gofish.harness.programs.legacy import build_game

ASAN, UBSAN = ["-fsanitize=address"], ["-fsanitize=undefined"]
OVERRUN = ("n < NCARD; n++", "n <= NCARD; n++")
TALLY = "\tmine = nbooks(MACH);"


def test_status_1_is_the_end_of_input_only_if_more_input_would_matter(check):
    done = check(shell("echo oops >&2; exit 1"))
    assert_no_parity(done, "the candidate fails (exit status 1, not for", "oops")
    assert_no_parity(check(shell("cat; exit 1")), "the candidate prints something else")


def test_an_unflushed_prompt_gets_a_warning(short_limits, check):
    done = check(built("greet();", "setvbuf(stdout, NULL, _IOFBF, 4096); greet();"), "--timeout", 1)
    assert done.status == 0 and "Warning: The prompt `instructions?` is not flushed" in done.out


@pytest.mark.sweep
def test_the_users_sanitizer_options_are_kept(check, monkeypatch):
    leaky = built("greet();", "greet(); for (err = 0; err < 9; err++) malloc(9);", flags=ASAN)
    assert_no_parity(check(leaky), "crashes (stopped by a sanitizer)", "LeakSanitizer")
    monkeypatch.setenv("ASAN_OPTIONS", "detect_leaks=0")
    assert check(leaky).status == 0


@pytest.mark.sweep
def test_an_overrun_under_undefined_behaviour_sanitizer(check):
    done = check(built(*OVERRUN, flags=UBSAN))
    assert done.status == 0 and done.out.count("runtime error: index 52 out of bounds") == 1
    fatal = built(*OVERRUN, flags=[*UBSAN, "-fno-sanitize-recover"])
    assert_no_parity(check(fatal), "the candidate crashes", "runtime error: index 52")


@pytest.mark.parametrize(
    ("code", "verdict"),
    [("abort();", "crashes"), pytest.param("for (;;);", "hangs", marks=pytest.mark.sweep)],
)
def test_buffered_output_is_not_lost(short_limits, check, code, verdict):
    done = check(built(TALLY, code), "--timeout", 1)
    assert_no_parity(done, f"- reference   The game is over.$\n+ candidate   [{verdict}")


def test_nor_is_it_lost_without_the_shim(check):
    generator = """unsigned s; rand() { s = s * 1103515245 + 12345; return s >> 16 & 32767; }
        main(n, words) char **words;"""
    candidate = built(
        *("main()", generator, "srand(getpid())", "s = atoi(words[1])"),
        *(TALLY, "abort();", *at_the_end("exit(1);")),
    )
    assert_no_parity(check(f"{candidate} {{seed}}"), "Made a book of", "+ candidate   [crashes")


def test_a_program_that_the_shim_had_to_stop_is_not_said_to_fail(check):
    done = check(built("getchar() != '\\n')", "getchar() != 0)"))
    assert_no_parity(done, "the candidate prints something else")


@pytest.mark.sweep
@linux_only
def test_a_static_build_of_fish_c_cannot_be_seeded(check):
    done = check(built(*at_the_end("exit(1);"), flags=["-static"]), "--replay", r"1:n\nx")
    assert_no_parity(done, "does not follow the seed", "source code", "{seed}")


@pytest.mark.parametrize("reference", [shell(script) for script in ("cat", "echo $$", "false")])
def test_a_reference_that_is_not_go_fish(small_exam, gofish, reference):
    done = gofish("parity", "--quick", "--reference", reference)
    assert_no_parity(done, "The reference does not play the 1979 dialogue")
    assert "needs {seed}" not in done.out


@pytest.mark.sweep
def test_max_seed_suits_a_16_bit_reference(gofish):
    narrow = shell(f"FISH_SEED=$(($0 % 65536)) exec {build_game()}")
    options = [
        "parity",
        "--seed",
        1,
        "--sessions",
        30,
        "--candidate",
        built(),
        "--reference",
        narrow,
    ]
    assert (gofish(*options).status, gofish(*options, "--max-seed", 65535).status) == (1, 0)


def test_quick_plays_only_the_goldens_and_notes_the_shims_stop(check):
    done = check("false", "--candidate", built(), "--json")
    report = json.loads(done.out)
    counts = [report[part]["matched"] for part in ("goldens", "fingerprints", "sessions")]
    assert counts == [4, 0, 0] and "keeps on reading" in report["notes"][0]
    assert "only the last one counts" in done.err


@pytest.mark.parametrize("end", ["exit 86", "echo '==1==ERROR: AddressSanitizer' >&2; exit 1"])
def test_a_sanitizers_stop_is_no_end_of_input_and_the_users_options_come_last(monkeypatch, end):
    monkeypatch.setenv("ASAN_OPTIONS", "exitcode=1")
    run = command(shell(f"echo $ASAN_OPTIONS; {end}")).run(Session(b"", 1))
    assert crash_of(run) == Crash.SANITIZER and run.output.endswith(b"exitcode=86:exitcode=1\n")


def test_undefined_behaviour_that_a_sanitizer_lets_pass_is_warned_of_once():
    said = b"a.c:9:2: runtime error: index 52 out of bounds\n" * 2
    results = [Result(0, Session(b"", 1), Run(b"", 0, said), None)] * 2
    [line] = run_check(Plan(None, []), results, jobs=0).runtime_errors.values()
    assert b"index 52" in line


def test_with_no_input_the_rules_page_may_be_printed():
    with_page = b"instructions?\nThe rules.\n"
    assert (
        Session(b"", 1).masked(with_page)
        == b"instructions?\n"
        != Session(b"y", 1).masked(with_page)
    )


def test_a_variant_is_compared_with_its_reference_alone(check, gofish):
    changed = Path(built("Guess again", "Go again")).rename("changed").absolute()
    assert_no_parity(check(changed, "--reference", changed), "differs from the recording")
    done = check(changed, "--reference", changed, "--variant")
    assert done.status == 0 and "Warning" not in done.out
    one_line(gofish("parity", "--variant"), 2, "give --reference and --candidate")


def test_two_programs_that_agree_because_neither_changed_or_plays_get_a_warning(some_goldens):
    goldens = [golden.session for golden in some_goldens]
    assert "still match every golden" in doubt_about_variant(Edited(), goldens)
    assert "do not play" in doubt_about_variant(Edited((b"hand", b"paw")), goldens)
