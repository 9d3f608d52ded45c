"""Hand-ins as students pack them: right work gets its mark, or else a flag."""

import re
import shutil
from pathlib import Path

import pytest
from helpers import STEPS, built, changed, folder, linux_only, shell, written, zipped

from gofish.harness.programs.legacy import FISH_C, build_game

pytestmark = pytest.mark.usefixtures("small_exam", "facts_in_this_process")

STARTER = FISH_C.read_text()
RIGHT = changed(STARTER, "greet();", "greet(); /* mine */")
WRONG = changed(STARTER, "Guess again", "Go again")
PYTHON = STEPS[4].read_text()
LIBRARY = changed(RIGHT, "main()", "play()")
MAIN = "int play(); int main() { return play(); }"
RAND = "((s = s * 1103515245 + 12345) >> 16 & 32767)"
slow = pytest.mark.sweep


@pytest.mark.sweep
def test_parity_and_grading_agree_on_every_kind_of_hand_in(grade, check):
    takes_seed = ("main()", "main(n, words) char **words;", "getpid()", "atoi(words[1])")
    own_rand = (
        "static unsigned s;\n#define srand(n) s = n\n#define rand() " + RAND + "\n#define NRANK"
    )
    body, _, ending = PYTHON.partition("if __name__")
    package = {
        "fish/__main__.py": f"from .game import *\nif __name__{ending}",
        "fish/game.py": body,
    }
    data = changed(LIBRARY, "greet();", 'if (!fopen("rules.txt", "r")) abort(); greet();')
    right = [
        built(*takes_seed, "#define NRANK", own_rand),
        zipped({"bo/main.c": MAIN, "bo/includes/util.c": data, "bo/rules.txt": ""}),
        folder(package, "cy"),
    ]
    wrong = folder({"fish.c": STARTER, "fish.py": "import gmae"}, "di")
    *grades, failing = grade(*right, wrong)
    assert [one["score"] for one in grades] == [1, 1, 1]
    assert grades[1]["notes"][0] == "It was built from includes/util.c and main.c."
    assert "No module named" in str(failing["attention"])
    assert [check(name).status for name in (*right, wrong)] == [0, 0, 0, 1]


def test_the_untouched_starter_is_flagged(grade):
    [starter] = grade(written("fish.c", STARTER))
    assert "only the untouched starter" in starter["attention"][0]
    assert starter["task"][-1] == "exit" and starter["score"] == 1


@pytest.mark.parametrize(
    ("code", "is_listed"),
    [
        pytest.param("exit(1);", False, marks=slow),
        ("exit(0);", True),
        pytest.param("for (;;);", True, marks=slow),
    ],
)
def test_any_program_that_does_not_exit_at_the_end_of_input_has_that_in_its_task(
    grade, code, is_listed
):
    source = changed(STARTER.replace("getchar()", "next()"), "Guess again", "Go again")
    source += f"next() {{ int c = getchar(); if (c == EOF) {{ {code} }} return c; }}"
    assert ("exit" in grade(written("a.c", source))[0]["task"]) == is_listed


def test_work_that_only_the_shim_stops_and_a_folder_of_the_whole_class_are_flagged(grade):
    spins, whole_class = grade(built(), folder({"a/main.py": "", "b/main.py": ""}))
    assert spins["score"] == 1 and "does not exit at the end of input" in spins["attention"][0]
    assert "class/*" in whole_class["attention"][1] and "class/*" not in str(whole_class["faults"])


@pytest.mark.sweep
def test_a_linker_error_names_the_students_files_alike_in_every_run(grade):
    name = folder({"src/main.c": MAIN, "src/deck.c": "int cards;"})
    first, second = grade(name, name)
    assert first == second and "main.c:" in first["faults"][0]["title"]


@linux_only
def test_build_and_run_serve_a_makefile(grade):
    rule = "fish: {0}\n\tgcc -w -std=gnu89 -o fish {0}\n"
    names = [
        folder(
            {
                "mine.c": RIGHT.replace("skipln()\n{", "skipln()\n{ if (feof(stdin)) exit(1);"),
                "Makefile": rule.format("mine.c"),
            },
            "ann",
        ),
        zipped({"bo/a.c": WRONG, "bo/Makefile": rule.format("a.c")}, "bo.zip"),
        folder({"fish.c": STARTER, "new.c": WRONG, "Makefile": rule.format("fish.c")}, "cy"),
        written("di.c", RIGHT),
    ]
    ann, bo, cy, di = grade(*names, "--build", "make", "--run", "./fish")
    assert ann["score"] == 1 > bo["score"] and ann["design"]["gotos"] == 9
    replay = bo["faults"][0]["replay"]
    assert "--build make --run ./fish " in replay and " bo.zip --replay" in replay
    assert (
        "like the starter" in cy["attention"][0]
        and "`make` ended with status 2" in di["attention"][0]
    )
    assert not Path("ann/fish").exists()


@slow
@pytest.mark.parametrize(
    ("name", "source", "options"),
    [
        (
            "Fish.java",
            "class Fish { public static void main(String[] a) throws Exception { System.exit("
            'new ProcessBuilder("GAME").inheritIO().start().waitFor()); } }',
            ["--build", "javac Fish.java", "--run", "java Fish {seed}"],
        ),
        (
            "fish.js",
            'process.exit(require("child_process").spawnSync("GAME", {stdio: "inherit"}).status)',
            ["--run", "node fish.js {seed}"],
        ),
    ],
    ids=["java", "node"],
)
def test_a_runtime_that_reserves_much_memory_passes(grade, name, source, options):
    if not shutil.which(options[1].split()[0]):
        pytest.skip("that language is not installed")
    folder({name: source.replace("GAME", "./game")})
    shutil.copy(build_game(), "ann/game")
    assert grade("ann", *options, "--memory", 256, "--timeout", 20)[0]["score"] == 1


def test_a_bad_submission_never_stops_the_rest(short_limits, grade):
    Path("empty").mkdir()
    bad = {
        shell("sleep 9"): "hangs",
        shell("cat /dev/zero"): "floods its output",
        written("no-main.c", "int x;"): "cannot be run",
        "empty": "cannot be run",
        "absent.c": "cannot be run",
        "'open": "cannot be run",
        written("notes.txt", "not a program"): "cannot be run",
        "sh absent.sh {seed}": "cannot be run",
        zipped({f"logs/{n}/out/log.txt": "" for n in range(1400)}, "many.zip"): "cannot be run",
        zipped({"b.txt": "", "a/" * 1500 + "b": ""}, "deep.zip"): "cannot be run",
    }
    grades = grade(*bad, built())
    assert [one["verdict"] for one in grades] == [*bad.values(), "parity"]


def test_each_runs_in_a_scratch_folder_of_its_own(grade):
    script = written("run.sh", ": >litter && pwd -P")
    grades = grade(f"sh {script} {{seed}}", f"sh ./{script} {{seed}}")
    folders = {
        re.search(r"/\S*gofish-[^$]*", str(one["faults"][0]["dialogue"]))[0] for one in grades
    }
    assert len(folders) == 2 and not any(Path(folder).exists() for folder in folders)
    assert not Path("litter").exists()


@pytest.mark.sweep
def test_c_that_a_command_builds_is_flagged_as_unchecked_for_undefined_behaviour(grade):
    words = folder({"a.c": "int main() {}"}), "--run", "true {seed}"
    assert "could not be checked" in str(grade(*words, "--strict")[0]["attention"])
    assert "could not be checked" not in str(grade(*words)[0]["attention"])
