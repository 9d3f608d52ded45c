"""Hand-ins as students pack them: right work gets its mark, or else a flag."""

import os
import shlex
import shutil
import zipfile
from pathlib import Path

import pytest
from helpers import CPP, STEPS, built, changed, linux_only, written

from gofish.programs.legacy import FISH_C, build_game

pytestmark = [linux_only, pytest.mark.usefixtures("small_exam")]

STARTER = FISH_C.read_text()
RIGHT = changed(STARTER, "greet();", "greet(); /* mine */")
WRONG = changed(STARTER, "Guess again", "Go again")
PYTHON = STEPS[4].read_text()
LIBRARY = changed(RIGHT, "main()", "play()")
MAIN = "int play(); int main() { return play(); }"
DEMO = '#include <stdio.h>\nint main() { puts("A deck has 52 cards."); }'
slow = pytest.mark.sweep


def folder(files, name="ann"):
    for path, text in files.items():
        written(f"{name}/{path}", text)
    return name


def zipped(files, name="ann.zip"):
    Path(name).parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return name


def case(name, *values, marks=()):
    return pytest.param(*values, id=name, marks=marks)


@pytest.mark.parametrize(
    ("files", "built_from"),
    [
        case("starter", {"main.c": RIGHT, "fish.c": STARTER.replace("\n", "\r\n")}, "main.c"),
        case("c++", {"main.cpp": CPP, "fish.c": STARTER}, "main.cpp", marks=slow),
        case("demo", {"a.c": DEMO, "game.c": LIBRARY, "z.c": MAIN}, "game.c and z.c"),
        case("test", {"check.c": "#include <unity.h>", "mine.c": RIGHT}, "mine.c"),
        case("bom", {"main.c": '\ufeff#include "game.c"\n', "game.c": RIGHT}, "main.c"),
        case("comment", {"a.c": f'/*\n#include "b.c"\n*/ {MAIN}', "b.c": LIBRARY}, "a.c and b.c"),
        case("bool", {"a.c": f"{RIGHT}\nbool b = true; f() {{ for (int i;;); }}"}, "a.c"),
        case(
            "editor",
            {"a.c": RIGHT, "a.c~": "(", ".a.c.swp": "", "tempCodeRunnerFile.c": "("},
            "a.c",
        ),
        case("venv", {"a.c": RIGHT, "venv/x.c": "(", "node_modules/y/z.js": "ask me for"}, "a.c"),
        case("python", {"fish.py": PYTHON, "fish.c": STARTER, "b.py": ""}, "fish.py", marks=slow),
        case(
            "package",
            {
                "fish/__main__.py": "from .game import *\n" + PYTHON[PYTHON.index("if __name__") :],
                "fish/game.py": PYTHON.split("if __name__")[0],
            },
            "fish/__main__.py",
            marks=slow,
        ),
    ],
)
def test_right_work_in_a_folder_has_parity_and_says_what_was_built(grade, files, built_from):
    [one] = grade(folder(files))
    assert (one["score"], one["attention"]) == (1, []), one["faults"]
    assert one["notes"][0].endswith(f" from {built_from}.")


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        case("java", {"fish.c": STARTER, "Fish.java": ""}, "Fish.java cannot be built here"),
        case(
            "txt", {"fish.c": STARTER, "fish.cpp.txt": WRONG}, "fish.cpp.txt cannot be built here"
        ),
        case("beside", {"fish.c": RIGHT, "Fish.java": WRONG}, "Fish.java may be the real work"),
        case("broken", {"old.c": RIGHT, "new.c": WRONG + "("}, "new.c may be the real work"),
        case("only broken", {"fish.c": STARTER, "new.c": "(", "a.c": DEMO}, "does not compile"),
        case("needed", {"a.c": WRONG, "lib.rs": ""}, "lib.rs was not built"),
        case("rust", {"src/main.rs": ""}, "in grading, --build and --run"),
        case("case", {"a.c": '#include "game.h"', "Game.h": ""}, "game.h: No such file"),
        case("conio", {"a.c": f"#include <conio.h>\n{RIGHT}"}, "conio.h: No such file"),
        case("class", {"bo.c": RIGHT, "cy.c": WRONG}, "give each by itself, as in class/*"),
        case(
            "class of folders",
            {
                f"{who}/{name}": text
                for who in "ab"
                for name, text in (("m.c", MAIN), ("g.c", LIBRARY))
            },
            "as in class/*",
        ),
        case("class of zips", {"bo.zip": "", "cy.zip": ""}, "as in class/*"),
        case("entry", {"a.py": "", "main.py": "import gmae"}, "No module named", marks=slow),
        case("silent", {"a.py": "", "b.py": ""}, "none of its programs prompts", marks=slow),
        case("import", {"fish.py": "import colorama2"}, "No module named", marks=slow),
    ],
)
def test_a_folder_that_needs_a_look_is_flagged(grade, files, reason):
    [one] = grade(folder(files))
    assert any(reason in line for line in one["attention"]), one["attention"]


def test_single_files_that_need_a_look_are_flagged(grade):
    Path("wide.c").write_text(RIGHT, "utf-16")
    reasons = {
        written("fish.c", STARTER): "only the untouched starter",
        "wide.c": "wide.c is saved as UTF-16",
        written("main.c", MAIN): "give their folder",
        written("game.h", ""): "give its folder",
        written("Fish.java", ""): "--build and --run",
        written("torn.zip", "PK"): "not a zip file",
    }
    for one, reason in zip(grade(*reasons), reasons.values(), strict=True):
        assert reason in one["attention"][0] and "python3" not in str(one)


def test_a_linker_error_names_the_students_files_alike_in_every_run(grade):
    name = folder({"src/main.c": MAIN, "src/deck.c": "int cards;"})
    [first], [second] = grade(name), grade(name)
    assert first == second and "main.c:" in first["faults"][0]["title"]


def test_zips_are_unpacked_only_into_their_scratch_folder(grade, tmp_path):
    litter = {f"ann/venv/{n}.py": "" for n in range(2001)} | {"__MACOSX/._a.c": "("}
    escapes = {f"{'../' * 20}{tmp_path}/out.txt": "", f"{tmp_path}/out.txt": ""}
    data = changed(RIGHT, "greet();", 'if (!fopen("rules.txt", "r")) abort(); greet();')
    zipped({"work\\fish.c": RIGHT}, "bo/work.zip")
    first = zipped({"ann/a.c": data, "ann/rules.txt": "", **litter})
    grades = grade(first, "bo", zipped({"a.c": RIGHT, **escapes}, "cy.zip"))
    assert [(one["score"], one["attention"]) for one in grades] == [(1, [])] * 3
    assert not Path("out.txt").exists()


def test_a_zip_past_the_limits_is_refused_and_flagged(grade):
    many = zipped({f"{n}.txt": "" for n in range(2001)}, "many.zip")
    for one in grade(many, zipped({"a.c": bytes(101 * 2**20)}, "large.zip")):
        assert "more than 2000 files or 100 MiB" in one["attention"][0]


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
    assert (ann["score"], ann["attention"], bo["attention"]) == (1, [], []) and bo["score"] < 1
    assert "--build make --run ./fish bo.zip --replay" in bo["faults"][0]["replay"]
    assert "starter" in cy["attention"][0] and "`make` ended with status 2" in di["attention"][0]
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
    written(name, source.replace("GAME", str(build_game())))
    assert grade(name, *options, "--memory", 256, "--timeout", 20)[0]["score"] == 1


def test_a_folder_that_cannot_be_read_is_flagged(grade, monkeypatch):
    scandir = os.scandir

    def denying(path):
        if str(path).endswith("locked"):  # root could read a real one
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", denying)
    ann, bo = grade(folder({"a.c": RIGHT, "locked/b.c": ""}), written("bo.c", RIGHT))
    assert "Permission denied" in ann["attention"][0] and bo["score"] == 1


@pytest.mark.sweep
def test_the_seed_is_an_argument_only_if_need_be_and_the_replay_shows_the_same_fault(grade, gofish):
    takes = ("main()", "main(n, words) char **words;", "getpid()", "atoi(words[1])")
    refuses = ("main()", "main(n)", "greet();", "if (n > 1) exit(2); greet();")
    for change in (takes, refuses):
        program = Path(built(*change, "win!!!", "win!")).rename("their game")
        [fault] = grade(program)[0]["faults"]
        assert fault["title"] == "the wording of `... win!!!`"
        words = shlex.split(fault["replay"])
        assert " win!$" in gofish(*words[words.index("grade") :]).out


def test_a_bad_submission_never_stops_the_rest(short_limits, grade):
    Path("empty").mkdir()
    bad = {
        written("hang.c", "int main() { for (;;); }"): "hangs",
        written(
            "flood.c", '#include <stdio.h>\nint main() { for (;;) puts(""); }'
        ): "floods its output",
        written("no-main.c", "int x;"): "does not compile",
        "empty": "does not compile",
        "absent.c": "cannot be run",
        "'open": "cannot be run",
        written("notes.txt", "not a program"): "cannot be run",
        "sh absent.sh {seed}": "cannot be run",
    }
    grades = grade(*bad, built())
    assert [one["verdict"] for one in grades] == [*bad.values(), "parity"]


def test_a_folder_of_c_and_cpp_with_headers_and_litter(grade):
    written("my work/src/main.CPP", '#include "ranks.h"\n' + changed(CPP, "Ten = 9", "Ten = TEN"))
    written("my work/include/ranks.h", "#define TEN 9\n")
    written("my work/old.c", "helper(class) { return class; }")
    for litter in ("._main.cpp", "__MACOSX/a.cpp", "build/CMakeFiles/id.c"):
        written(f"my work/{litter}", "int main(")
    assert grade("my work/")[0]["score"] == 1


def test_a_folder_laid_out_as_a_project_says_what_was_built(grade):
    data = 'if (!fopen("data/rules.txt", "r")) abort(); greet();'
    written("work/main.c", '#include <fish/deep.hh>\n#include "lib/game.c"\n')
    written("work/lib/game.c", changed(STARTER, "greet();", data))
    written("work/lib/other.C", "class Other {};")
    written("work/tests/test_deck.c", "int main() {}")
    for name in ("include/fish/deep.hh", "data/rules.txt", "fish.py"):
        written(f"work/{name}", "")
    work, script = grade("work", Path(written("script/fish.py", "")).parent)
    assert work["score"] == 1 and work["notes"][0] == "It was built from lib/other.C and main.c."
    assert not work["attention"] and script["notes"] == ["It was run from fish.py."]


def test_each_runs_in_a_scratch_folder_of_its_own(grade):
    log = Path("folders").absolute()
    script = written("run.sh", f"pwd >>{log}; touch litter")
    grade(f"sh {script} {{seed}}", f"sh ./{script} {{seed}}")
    folders = set(log.read_text().split())
    assert len(folders) == 2 and not any(Path(folder).exists() for folder in folders)
    assert not Path("litter").exists()
