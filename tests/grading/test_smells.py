"""`gofish smells`, on programs whose answers can be seen by eye."""

import csv
import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from helpers import CPP, STEPS, changed, one_line, written

from gofish.programs.legacy import FISH_C

C = r"""#ifndef GAME_H
#define GAME_H
#ifndef SIZE
#define SIZE 4
#endif
#define TWICE(n) (2 * (n))
/* goto nowhere; #define NO 1 */
int score, *cursor = 0, table[SIZE];
static const char *title = "goto end; int hidden;";
const char *const names[] = {"a"};
const int limit = 7;
extern int elsewhere;
int (*handler)(void);
int *prototype(int n);
typedef int count;
struct card { int rank; } top;
int flat(void) { static int calls; if (score) goto end; else if (limit) ; end: return 0; }
void nested(void) {
    for (;;)
        while (score)
            if (limit) break;
}
#endif
"""
CXX = r"""#pragma once
#include <random>
namespace fish {
std::mt19937 chance(42);
constexpr const char *title = R"(goto x;
#define Y)";
const std::vector<int> ranks{1, 2};
inline std::string log;
enum class Side { You, Me };
class Later;
struct Junk : std::runtime_error { using runtime_error::runtime_error; };
template <class T> class Hand { static int made; int size = 0; int count() const { return size; } };
int Game::games = 0;
const auto twice = [](int n) { int result = 2 * n; return result; };
void Game::play() {
    try { throw Junk("what?"); } catch (const Junk &junk) { throw; } catch (...) {}
}
}
"""
PYTHON = """RANKS = ["A", "2"]
SEEN = {}
pool = [0] * 52
title = "goto"
top = 0
# state = []
class Game:
    hands = []
game = Game()
def draw(title):
    global top, last
    SEEN[top] = title.append
    if top: pass
    elif last:
        try: raise ValueError("x")
        except KeyError: raise
"""


@pytest.fixture
def smells(gofish):
    def run(path, status=0):
        done = gofish("smells", path, "--json")
        assert done.status == status, done
        return json.loads(done.out)["programs"][0]

    return run


def found(program, *kinds):
    return [[f"{place['line']} {place['name']}" for place in program[kind]] for kind in kinds]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_c(smells, newline):
    Path("game.c").write_text(C, "utf-8-sig", newline=newline)
    program = smells("game.c")
    assert found(program, "gotos", "defines", "globals", "classes") == [
        ["17 end"],
        ["4 SIZE", "6 TWICE"],
        ["8 score", "8 cursor", "8 table", "9 title", "13 handler", "16 top"],
        [],
    ]
    nested = {"file": "game.c", "line": 18, "name": "nested", "lines": 5, "depth": 3}
    assert program["longest_function"] == program["deepest_function"] == nested


def test_cpp(smells):
    program = smells(written("game.hpp", CXX))
    assert found(program, "gotos", "defines", "globals", "classes", "throws", "catches") == [
        *([], [], ["4 chance", "8 log"], ["11 Junk", "12 Hand"]),
        *(["16 Junk", "16 "], ["16 const Junk &junk", "16 ..."]),
    ]
    assert program["longest_function"]["name"] == "Game::play"


def test_a_switch_is_no_include_guard_but_an_empty_header_has_one(smells):
    switch = "#ifndef DEBUG\n#define DEBUG\n#endif\n"
    assert found(smells(written("a.c", f"{switch}int main() {{}}")), "defines") == [["2 DEBUG"]]
    assert not smells(written("a.h", f"/* Later. */\n{switch}"))["defines"]


def test_a_variable_that_reads_like_a_prototype(smells):
    source = """const int RANKS = 13; enum { SUITS = 4 };
        std::vector<int> ages(RANKS), piles(SUITS, 0), counts(RANKS + 1);
        const std::vector<int> none(RANKS);
        Hand deal(Deck), draw(int RANKS);"""
    assert found(smells(written("a.cpp", source)), "globals") == [["2 ages", "2 piles", "2 counts"]]


def test_python(smells):
    program = smells(written("game.py", PYTHON))
    assert found(program, "globals", "classes", "throws", "catches") == [
        ["2 SEEN", "3 pool", "5 top", "9 game", "11 last"],
        *(["7 Game"], ["15 ValueError", "16 "], ["16 KeyError"]),
    ]
    assert (program["deepest_function"]["depth"], program["longest_function"]["lines"]) == (2, 7)


def test_the_starter_and_the_model_answer(smells, gofish):
    kinds = "gotos", "defines", "globals", "classes"
    assert [len(smells(FISH_C)[kind]) for kind in kinds] == [9, 18, 10, 0]
    assert [len(smells(STEPS[4])[kind]) for kind in kinds[:3]] == [0, 0, 0]
    assert f"gotos: 9\n  {FISH_C}:63: over\n" in gofish("smells", FISH_C).out


def test_a_folder_leaves_out_its_tests_and_the_untouched_starter(smells):
    written("work/fish.c", FISH_C.read_text())
    written("work/tests/test.c", "int global;")
    assert len(smells("work")["gotos"]) == 9
    written("work/loop.h", "#define EACH(r) for (r = 0; r < 13; r++)\nstruct card { int rank; };")
    written("work/mine.c", "int r;\nmain()\n{\n\tEACH(r)\n\t\tif (r) r++;\n}\n")
    assert found(smells("work"), "gotos", "globals", "classes") == [[], ["1 r"], []]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.c", b"int main() { if ("),
        ("a.cpp", "int x;".encode("utf-16")),
        ("a.py", b"def f(:"),
        ("a.py", b"\0"),
        ("a.c", b" " * 2**21),
        ("Fish.java", b""),
    ],
    ids=["c", "utf-16", "python", "zero", "large", "java"],
)
def test_what_cannot_be_parsed_is_not_called_clean(smells, gofish, name, content):
    Path(name).write_bytes(content)
    assert smells(name, status=1)["unparsed"]
    assert "Not parsed" in (text := gofish("smells", name).out) and "gotos: unknown" in text


def test_a_zip_is_read_like_a_folder(gofish):
    with ZipFile("ann.zip", "w") as archive:
        archive.write(FISH_C, "work/src/fish.c")
    Path("bo.zip").write_text("no zip")
    ann, bo = json.loads(gofish("smells", "ann.zip", "bo.zip", "--json").out)["programs"]
    assert [Path(place["file"]) for place in ann["gotos"]] == [Path("ann.zip/src/fish.c")] * 9
    assert "cannot read bo.zip" in bo["unparsed"][0]["name"]


def test_a_path_that_is_not_there(gofish):
    one_line(gofish("smells", "absent.c"), 2, "absent.c")


def test_the_gradebook_shows_the_counts_and_keeps_them_out_of_the_score(small_exam, gofish):
    written("ann/fish.c", FISH_C.read_text())
    written("ann/main.cpp", '#include "odd.h"\n' + CPP)
    written("ann/odd.h", "int counter;\n")
    odd = "#define BEGIN {\nint f() BEGIN return 0; }\n#include <stdio.h>"
    names = ["ann", FISH_C, written("bo.c", changed(FISH_C.read_text(), "#include <stdio.h>", odd))]
    done = gofish("grade", *names, "--sessions", 0, "--csv", "g.csv")
    rows = list(csv.DictReader(Path("g.csv").read_text().splitlines()))
    kinds = "score", "gotos", "defines", "globals", "classes", "unparsed"
    assert [" ".join(row[kind] for kind in kinds) for row in rows[:2]] == [
        "1.00 0 0 1 6 0",
        "1.00 9 18 10 0 0",
    ]
    assert rows[2]["unparsed"] == "1" and " 9? " in done.out
