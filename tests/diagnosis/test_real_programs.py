"""Programs as students write them: each gets its right verdict, its evidence and its advice."""

import json
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from helpers import (
    CPP,
    ROOT,
    STEPS,
    assert_no_parity,
    at_the_end,
    built,
    built_cpp,
    changed,
    linux_only,
    one_line,
    shell,
    written,
)

from gofish.engine.chance import Rand1979

pytestmark = linux_only

ASAN, UBSAN = ["-fsanitize=address"], ["-fsanitize=undefined"]
OVERRUN = ("n < NCARD; n++", "n <= NCARD; n++")
TALLY = "\tmine = nbooks(MACH);"
CHAR_EOF = "#define getchar() ({ char got = fgetc(stdin); if (got == EOF) exit(1); got; })"
PYTHON = shlex.quote(sys.executable)


def test_a_program_that_reads_whole_lines_has_parity(gofish):
    done = gofish("parity", "--sessions", 50, "--candidate", built_cpp())
    assert done.status == 0 and "Warning" not in done.out


def test_playing_an_unfinished_last_line(check):
    greeting = CPP[CPP.index("    std::string s = line();") : CPP.index("    whole();")]
    peeking = (
        "int c = std::cin.peek(); if (c == EOF) throw EndOfInput();"
        " if (c != 'n' && c != '\\n') std::cout << \"The rules.\\n\"; line();"
    )
    done = check(built_cpp(greeting, peeking, "io.whole(); ", ""))
    assert_no_parity(done, "At the end of input", "last line with no newline")


def test_a_caught_exception_is_no_end_of_input(check):
    done = check(built_cpp("pile[i] = i", "pile.at(i + 1) = i"))
    assert_no_parity(done, "the candidate fails (exit status 1, not for", "array::at")
    assert "input ended" not in done.out


def test_a_reader_that_skips_blank_lines_is_not_said_to_fail(check):
    done = check(built_cpp("std::getline(std::cin, s)", "(std::cin >> s)"), "--keep-going")
    assert_no_parity(done, "scanf and >> skip newlines")
    assert "candidate fails" not in done.out


def test_needing_the_shims_stop_is_noted(check):
    assert "Note: Like fish.c, it keeps on reading" in check(built()).out
    assert "Note" not in check(built(*at_the_end("exit(1);"))).out


def test_another_generator(check):
    shuffle = "for (int n = 52; n > 0; n--) std::swap(pile[std::rand() % n], pile[n - 1]);"
    done = check(built_cpp(shuffle, "std::shuffle(&pile[0], &pile[0] + 52, std::mt19937(rand()));"))
    assert_no_parity(done, "The deal must come from the 1979 generator and shuffle")
    assert "could not be seeded" not in done.out and "Keep it" not in done.out


def test_an_unflushed_prompt_gets_a_warning(short_limits, check):
    untied = "int main() { std::ios::sync_with_stdio(false); std::cin.tie(nullptr);"
    done = check(built_cpp("int main() {", untied), "--timeout", 1)
    assert done.status == 0 and "Warning: The prompt `instructions?` is not flushed" in done.out


def test_the_users_sanitizer_options_are_kept(check, monkeypatch):
    leaky = built("greet();", "greet(); for (err = 0; err < 9; err++) malloc(9);", flags=ASAN)
    assert_no_parity(check(leaky), "crashes (stopped by a sanitizer)", "LeakSanitizer")
    monkeypatch.setenv("ASAN_OPTIONS", "detect_leaks=0")
    assert check(leaky).status == 0


def test_the_mask_hides_no_wrong_hand_line(check):
    candidate = built("your hand is", "Your hand is")
    marked = "+ candidate   Your hand is: A 5 5 6 7 8 K $\n" + " " * 14 + "^\n"
    assert_no_parity(check(candidate), marked)
    assert_no_parity(check(candidate, "--replay", "1:y\\n"), marked)
    reworded = built("your hand is", "You hold", "\\nyou ask me for", "\\nYour move")
    assert_no_parity(check(reworded, "--replay", "1:y\\n"), "+ candidate   You hold: A 5")


def test_rules_that_were_declined_are_shown_as_printed(check):
    done = check(built("\tcase 'n':\n", ""))
    assert_no_parity(done, "+ candidate   We each start with", "Only the first byte counts")


def test_an_overrun_under_address_sanitizer(check):
    done = check(built(*OVERRUN, flags=ASAN))
    assert_no_parity(done, "the candidate crashes", "AddressSanitizer: global-buffer-overflow")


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


def test_a_program_that_never_calls_srand_has_no_parity(check):
    assert_no_parity(check(built("srand(getpid());", "")), "call C's srand")


def test_a_program_that_the_shim_had_to_stop_is_not_said_to_fail(check):
    done = check(built("getchar() != '\\n')", "getchar() != 0)"))
    assert_no_parity(done, "the candidate prints something else")


def test_checking_for_the_end_before_the_rules_page(check):
    early = built(
        "\tdefault:\n", "\tdefault:\n\t\tungetc(getchar(), stdin); if (feof(stdin)) exit(1);\n"
    )
    assert_no_parity(check(early), "The rules page comes on the first byte, before the test")


def test_a_generator_that_multiplies_as_a_double_is_pointed_to_test_values(check):
    exact = "self._state * 1103515245"
    source = changed(STEPS[4].read_text(), exact, f"int(float({exact}))")
    done = check(written("fish.py", source))
    assert_no_parity(done, "docs/classic.md: seed 1 gives 16838, 5758, 10113")
    assert "<random>" not in done.out
    chance = Rand1979(1)
    assert [chance.randrange(2**15) for _ in range(3)] == [16838, 5758, 10113]
    assert "16838, 5758 and 10113" in (ROOT / "docs/classic.md").read_text("utf-8")


@pytest.mark.parametrize("session", [r"1:n\n5\r\n", r"1:\r\n"])
def test_a_line_reader_that_swallows_carriage_returns(check, session):
    swallowing = "#define getchar() ({ int got; while ((got = fgetc(stdin)) == 13); got; })"
    done = check(built("#define NRANK", f"{swallowing}\n#define NRANK"), "--replay", session)
    assert_no_parity(done, r"your line reader drops \r")
    assert "Python" not in done.out and "getline" not in done.out


def test_a_panic_is_a_crash(check):
    panics = shell("echo \"thread 'main' (7) panicked at src/main.rs:2:5:\" >&2; exit 101")
    assert_no_parity(check(panics), "the candidate crashes (an uncaught exception)")


def test_a_line_that_is_typed_256_times_is_shown_once(check):
    done = check(built("char\theard", "int\theard"))
    assert_no_parity(done, "its reply come 255 times", "\\{255}")
    assert max(len(line) for line in done.out.splitlines() if "--replay" in line) < 250
    assert not re.search(r"\d{3} earlier lines", done.out)


def test_a_static_build_of_fish_c_cannot_be_seeded(short_limits, check):
    done = check(built(flags=["-static"]), "--timeout", 1)
    assert_no_parity(done, "could not be seeded", "source code", "{seed}")
    assert "last line" not in done.out


def test_a_static_program_cannot_be_seeded(check):
    done = check(built(*at_the_end("exit(1);"), flags=["-static"]))
    assert_no_parity(done, "could not be seeded", "{seed}")


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("", "could not be seeded"),
        ("--seed 9", "could not be seeded"),
        ("--seed {seed} --seed 9", "could not be seeded"),
    ],
)
def test_a_python_program_that_gets_no_seed(check, words, advice):
    assert_no_parity(check(f"{PYTHON} -m gofish classic {words}"), advice)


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
    assert "candidate prints something else" not in done.out and "Keep it" not in done.out


def test_a_slow_start_names_the_timeout(short_limits, check):
    assert_no_parity(check(shell("sleep 1.5"), "--timeout", 1), "hangs", "raise --timeout")


@pytest.mark.parametrize("reference", ["cat", "date +%N", "false"])
def test_a_reference_that_is_not_go_fish(gofish, reference):
    done = gofish("parity", "--reference", reference)
    assert_no_parity(done, "The reference does not play the 1979 dialogue")
    assert "{seed}" not in done.out and "Keep it" not in done.out


def test_with_no_input_the_rules_page_may_be_printed(check):
    as_in_1979 = built("\tcase EOF:\n", "")
    assert check(as_in_1979, "--reference", as_in_1979).status == 0
    assert check(as_in_1979).status == 0


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        (at_the_end("exit(0);"), "exit with status 1"),
        (at_the_end('puts("Bye"); exit(1);'), "print nothing more"),
        (("tally();\n\treturn (0)", "tally();\n\treturn (1)"), "exit with status 0"),
        (("\tside = USER;", '\tside = USER; puts("dealt");'), "can go to standard error"),
        (("case 'n':", ""), "first byte counts"),
        (('printf("what?', 'fprintf(stderr, "what?'), "goes to standard output"),
        (("tally();\n\treturn (0)", "tally();\n\treturn (33)"), "`int main` and `return 0`"),
        (("#define NRANK", f"{CHAR_EOF}\n#define NRANK"), "0xFF"),
        (("cast:\n", 'cast: printf("top %d\\n", top);\n'), "can go to standard error"),
        (('"10"', '"T"'), "exactly as docs/classic.md"),
        (('"%s ", label', '"%s", label'), "(white space only: a missing space)"),
        (("\t\tskipln();\n", "\t\tskipln(); want = NONE;\n"), "stays pending"),
        (("held[side][want] == 0", "!LIVE(side, want)"), "already booked"),
        (("\tgoto cast;", ""), "another draw, not another ask"),
    ],
)
def test_common_slips_get_their_advice(check, change, advice):
    assert_no_parity(check(built(*change)), advice)


def test_a_program_that_wants_an_argument_is_told_of_the_seed(check):
    assert_no_parity(check("sh -c 'exit 2'"), "{seed}")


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
