"""`gofish smells`, on programs whose answers can be seen by eye."""

import csv
import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from helpers import STEPS, built, folder, one_line, written

from gofish.grading.task import REQUIREMENTS, STARTERS_SMELLS
from gofish.harness.programs.legacy import FISH_C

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
#if 0
int unseen; void f() { goto a; a:; }
#endif
#endif
"""
CXX = r"""#include <string>
#include <stdexcept>
namespace fish {
std::runtime_error error("x"), copy(error);
constexpr const char *title = R"(goto x;
#define Y)";
const std::string name{"a"}, &same = name;
inline std::string log;
enum class Side { You, Me };
class Later;
struct Junk : std::runtime_error { using runtime_error::runtime_error; };
template <class T> class Hand { static int made; int size = 0; static const int most = 4; };
struct Game { static int games; void play(const std::string &text = {}); int rank; };
int Game::games = 0;
const auto twice = [](int n) { int result = 2 * n; return result; };
void Game::play(const std::string &) {
    Game game{.rank{3}}; thread_local int turns; static const int limit = 3;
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
    if top: top = last = Game.hands = 1
    elif last:
        try: raise ValueError("x")
        except KeyError: raise
def deal(pile): hand.append(pile.pop())
if __name__ == "__main__":
    hand, pile = [], []
"""


@pytest.fixture
def smells(request, gofish):
    if not request.node.get_closest_marker("sweep"):
        request.getfixturevalue("facts_in_this_process")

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
        ["8 score", "8 cursor", "8 table", "9 title", "13 handler", "16 top", "17 calls"],
        [],
    ]
    nested = {"file": "game.c", "line": 18, "name": "nested", "lines": 5, "depth": 3}
    assert program["longest_function"] == program["deepest_function"] == nested


def test_cpp(smells):
    program = smells(written("game.hpp", CXX))
    assert found(program, "gotos", "defines", "globals", "classes", "throws", "catches") == [
        *([], [], ["4 error", "4 copy", "8 log", "12 made", "14 games", "17 turns"]),
        ["11 Junk", "12 Hand", "13 Game"],
        *(["18 Junk", "18 "], ["18 const Junk &", "18 "]),
    ]
    assert program["longest_function"]["name"] == "Game::play"


def test_a_switch_is_no_include_guard_but_an_empty_header_has_one(smells):
    switch = "#ifndef DEBUG\n#define DEBUG\n#endif\n"
    assert found(smells(written("a.c", f"{switch}int main() {{}}")), "defines") == [["2 DEBUG"]]
    assert not smells(written("a.h", f"/* Later. */\n{switch}"))["defines"]


@pytest.mark.parametrize("end", ["#endif A_H\n", "#endif\n#include <stddef.h>\n"])
def test_a_guard_is_one_whatever_follows_its_endif(smells, end):
    header = f"#if !defined(A_H) // once\n#  define A_H 1\nint f(void);\n{end}"
    assert not smells(written("a.h", header))["defines"]


def test_a_python_method_called_top_has_locals_of_its_own(smells):
    source = "class Deck:\n  def top(self):\n    global n; card = n = 1; return card"
    assert found(smells(written("a.py", source)), "globals") == [["3 n"]]


def test_a_type_that_libclang_has_no_name_for(smells):
    assert found(smells(written("a.c", "__fp16 half;")), "globals") == [["1 half"]]


def test_the_compilers_own_folders_may_have_dots_in_their_paths(smells, monkeypatch):
    written("system/mine.h", "int theirs;")
    monkeypatch.setenv("CC", f"gcc -isystem {Path.cwd()}/system/../system/.")
    assert found(smells(written("a.c", "#include <mine.h>\nint n;")), "globals") == [["2 n"]]


@pytest.mark.parametrize(
    "trouble",
    ["raise OSError('no library')", pytest.param("import os; os.abort()", marks=pytest.mark.sweep)],
)
@pytest.mark.sweep
def test_a_reader_that_fails_costs_no_score(small_exam, gofish, monkeypatch, trouble):
    written("broken/clang/__init__.py", trouble)
    monkeypatch.setenv("PYTHONPATH", str(Path("broken").absolute()))
    name = written("a.c", f"{FISH_C.read_text()}/* mine */")
    done = gofish("grade", name, "--no-strict", "--sessions", 0, "--csv", "g.csv", "--unconfined")
    [row] = csv.DictReader(Path("g.csv").read_text().splitlines())
    assert (row["score"], row["task"], row["gotos"]) == ("1.00", "unknown", "")
    assert "task is unknown" in row["attention"] and "\nThe task is unknown" in done.out


@pytest.mark.sweep
def test_a_source_that_takes_gigabytes_to_read_is_stopped(smells):
    lines = ["#define A0 0,", *(f"#define A{n + 1} {f'A{n} ' * 10}" for n in range(9))]
    program = smells(written("a.c", "\n".join([*lines, "int a[] = {A9};"])), status=1)
    assert "passed its limit" in program["unparsed"][0]["name"] and program["task"] is None


def test_a_define_with_no_value_and_what_a_source_includes(smells):
    assert found(smells(written("a.c", "#define QUIET \nint top;")), "globals") == [["2 top"]]
    written("work/fish.c", FISH_C.read_text())
    written("work/main.c", '#include "fish.c"')
    assert [len(smells(name)["gotos"]) for name in ("work", "work/main.c")] == [9, 9]


def test_modern_cpp(smells):
    source = """template <class T> T the{}; template <class T> constexpr T zero{};
        struct P { int a, b; }; auto [a, b] = P{}; const auto [c, d] = P{};
        auto plain = [](int n) { return n; }; auto counter = [n = 0]() mutable { return ++n; };
        void show(const auto& x) {
            static auto [e, f] = P{}; auto [g, h] = P{};
        }"""
    program = smells(written("a.cpp", source))
    assert found(program, "globals") == [["1 the", "2 [a, b]", "3 counter", "5 [e, f]"]]
    assert program["longest_function"]["lines"] == 3


def test_text_in_an_old_encoding_is_read_too(smells):
    Path("a.cpp").write_bytes(
        '#define A "é"\nauto f = [] { return "é"; }; int n; // é'.encode("cp1252")
    )
    assert found(smells("a.cpp"), "defines", "globals") == [["1 A"], ["2 n"]]


@pytest.mark.sweep
def test_a_header_counts_once_and_only_if_it_is_included(smells):
    source = "#include <string.h>\n#include <a/b.h>\n"
    headers = {"inc/a/b.h": "#define B 2\nint top;", "inc/strings.h": "int unused;"}
    program = smells(folder({"one.c": source, "two.c": f"{source}main() {{}}", **headers}))
    assert found(program, "defines", "globals") == [["1 B"], ["2 top"]]


def test_python(smells):
    program = smells(written("game.py", PYTHON))
    assert found(program, "globals", "classes", "throws", "catches") == [
        ["2 SEEN", "3 pool", "5 top", "9 game", "19 hand", "13 last", "13 Game"],
        *(["7 Game"], ["15 ValueError", "16 "], ["16 KeyError"]),
    ]
    assert (program["deepest_function"]["depth"], program["longest_function"]["lines"]) == (2, 7)


def test_the_starter_and_the_model_answer(smells, gofish):
    starter = smells(FISH_C)
    assert {kind: len(starter[kind]) for kind in STARTERS_SMELLS} == STARTERS_SMELLS
    assert (starter["task"], smells(STEPS[4])["task"]) == (list(REQUIREMENTS)[:-1], [])
    assert f"gotos: 9\n  {FISH_C}:63: over\n" in gofish("smells", FISH_C).out


@pytest.mark.sweep
def test_a_folder_leaves_out_its_tests_and_the_untouched_starter(smells):
    written("work/fish.c", FISH_C.read_text())
    written("work/tests/test.c", "int global;")
    assert len(smells("work")["gotos"]) == 9
    written("work/cards.c", "struct card { int rank; };")
    assert "no main in cards.c" in smells("work", status=2)["unparsed"][0]["name"]
    written("work/mine.c", "int r;\nmain()\n{\n}\n")
    assert found(smells("work"), "gotos", "globals", "classes") == [[], ["1 r"], []]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.c", b"int main() { if ("),
        ("a.cpp", "int x;".encode("utf-16")),
        ("a.py", b"def f(:"),
        ("a.py", b"\0"),
        ("a.c", b" " * 2**21),
    ],
    ids=["c", "utf-16", "python", "zero", "large"],
)
def test_what_cannot_be_parsed_is_not_called_clean(smells, gofish, name, content):
    Path(name).write_bytes(content)
    assert smells(name, status=1)["unparsed"]
    assert "Not parsed" in (text := gofish("smells", name).out) and "gotos: unknown" in text


def test_a_zip_is_read_like_a_folder(facts_in_this_process, gofish):
    with ZipFile("ann.zip", "w") as archive:
        archive.write(FISH_C, "work/src/fish.c")
    Path("bo.zip").write_text("no zip")
    ann, bo = json.loads(gofish("smells", "ann.zip", "bo.zip", "--json").out)["programs"]
    assert [Path(place["file"]) for place in ann["gotos"]] == [Path("ann.zip/src/fish.c")] * 9
    assert "cannot read bo.zip" in bo["unparsed"][0]["name"]


def test_a_path_that_is_not_there(gofish):
    one_line(gofish("smells", "absent.c"), 2, "absent.c")


def test_the_gradebook_shows_the_task_and_flags_lazy_work_but_leaves_the_score(
    small_exam, facts_in_this_process, gofish
):
    starter = FISH_C.read_text()
    included = folder({"fish.c": starter, "main.c": '#include "fish.c"'})
    names = [included, written("bo.c", f"{starter}/* mine */"), built()]
    done = gofish("grade", *names, "--no-strict", "--sessions", 0, "--csv", "g.csv")
    *lazy, unread = csv.DictReader(Path("g.csv").read_text().splitlines())
    for row in lazy:
        assert (row["score"], row["gotos"], row["longest_function"]) == ("1.00", "9", "41")
        assert "starter" in row["attention"] and row["task"].startswith("gotos; defines; globals")
    assert (unread["task"], unread["gotos"]) == ("not read", "")
    assert "1.00 !  not met: gotos, defines" in done.out and "It asks for:\n  no goto" in done.out
