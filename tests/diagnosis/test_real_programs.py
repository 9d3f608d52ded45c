"""What only a real program can show: buffers, sanitizers, terminals and the shim."""

import json
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from helpers import (
    assert_no_parity,
    at_the_end,
    built,
    linux_only,
    one_line,
    shell,
)

pytestmark = linux_only

ASAN, UBSAN = ["-fsanitize=address"], ["-fsanitize=undefined"]
OVERRUN = ("n < NCARD; n++", "n <= NCARD; n++")
TALLY = "\tmine = nbooks(MACH);"
PYTHON = shlex.quote(sys.executable)


def test_status_1_is_the_end_of_input_only_if_more_input_would_matter(check):
    done = check(shell("echo oops >&2; exit 1"))
    assert_no_parity(done, "the candidate fails (exit status 1, not for", "oops")
    assert_no_parity(check(shell("cat; exit 1")), "the candidate prints something else")


def test_an_unflushed_prompt_gets_a_warning(short_limits, check):
    done = check(built("greet();", "setvbuf(stdout, NULL, _IOFBF, 4096); greet();"), "--timeout", 1)
    assert done.status == 0 and "Warning: The prompt `instructions?` is not flushed" in done.out


def test_needing_the_shims_stop_is_noted(check):
    assert "Note: Like fish.c, it keeps on reading" in check(built()).out
    assert "Note" not in check(built(*at_the_end("exit(1);"))).out


def test_the_users_sanitizer_options_are_kept(check, monkeypatch):
    leaky = built("greet();", "greet(); for (err = 0; err < 9; err++) malloc(9);", flags=ASAN)
    assert_no_parity(check(leaky), "crashes (stopped by a sanitizer)", "LeakSanitizer")
    monkeypatch.setenv("ASAN_OPTIONS", "detect_leaks=0")
    assert check(leaky).status == 0


def test_an_overrun_under_undefined_behaviour_sanitizer(check):
    done = check(built(*OVERRUN, flags=UBSAN))
    assert done.status == 0 and done.out.count("runtime error: index 52 out of bounds") == 1
    fatal = built(*OVERRUN, flags=[*UBSAN, "-fno-sanitize-recover"])
    assert_no_parity(check(fatal), "the candidate crashes", "runtime error: index 52")


@pytest.mark.parametrize("options", ["", "exitcode=1", "log_path=log"])
def test_a_sanitizer_abort_just_as_input_ends(check, monkeypatch, options):
    monkeypatch.setenv("ASAN_OPTIONS", options)
    candidate = built(*at_the_end("fflush(stdout); pile[top = NCARD] = 0;"), flags=ASAN)
    assert_no_parity(check(candidate), "crashes (stopped by a sanitizer)")


@pytest.mark.parametrize(("code", "verdict"), [("abort();", "crashes"), ("for (;;);", "hangs")])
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


def test_a_static_build_of_fish_c_cannot_be_seeded(short_limits, check):
    done = check(built(flags=["-static"]), "--timeout", 1)
    assert_no_parity(done, "does not follow the seed", "source code", "{seed}")
    assert "last line" not in done.out


@pytest.mark.parametrize(
    ("command", "error"),
    [
        (f"{PYTHON} -c 'def' {{seed}}", "SyntaxError"),
        (f"{PYTHON} -c 'deal()' {{seed}}", "NameError"),
        ("node -e 'deal()' {seed}", "ReferenceError"),
        ("java Fish {seed}", "Could not find or load main class Fish"),
        (shell("deal; exit 1"), "deal: "),
    ],
)
def test_a_program_that_never_starts_shows_its_error(check, command, error):
    if not shutil.which(shlex.split(command)[0]):
        pytest.skip("that language is not installed")
    done = check(command)
    assert_no_parity(done, "The candidate's standard error:", error)
    assert "candidate prints something else" not in done.out


@pytest.mark.parametrize("reference", ["cat", "date +%N", "false"])
def test_a_reference_that_is_not_go_fish(gofish, reference):
    done = gofish("parity", "--reference", reference)
    assert_no_parity(done, "The reference does not play the 1979 dialogue")
    assert "{seed}" not in done.out


def test_with_no_input_the_rules_page_may_be_printed(check):
    as_in_1979 = built("\tcase EOF:\n", "")
    assert check(as_in_1979, "--reference", as_in_1979).status == 0
    assert check(as_in_1979).status == 0


def test_a_repeated_candidate_says_so(check):
    done = check("false", "--candidate", built())
    assert done.status == 0 and "only the last one counts" in done.err


def test_quick_plays_only_the_goldens(check):
    report = json.loads(check(built(), "--json").out)
    counts = [report[part]["matched"] for part in ("goldens", "fingerprints", "sessions")]
    assert counts == [report["goldens"]["total"], 0, 0] and report["parity"]


@pytest.mark.sweep
def test_max_seed_suits_a_16_bit_reference(gofish):
    narrow = shlex.join(["sh", "-c", f"FISH_SEED=$((FISH_SEED % 65536)) exec {built()}"])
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


def test_a_variant_is_compared_with_its_reference_alone(check, gofish):
    changed = Path(built("Guess again", "Go again")).rename("changed").absolute()
    assert check(changed, "--reference", changed).status == 1
    done = check(changed, "--reference", changed, "--variant")
    assert done.status == 0 and "Warning" not in done.out
    assert_no_parity(check(built(), "--reference", changed, "--variant"), "--variant --replay")
    assert "still match every golden" in check(built(), "--reference", built(), "--variant").out
    assert "do not play" in check("true", "--reference", "true", "--variant").out
    one_line(gofish("parity", "--variant"), 2, "give --reference and --candidate")
