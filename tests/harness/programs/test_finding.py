"""From a name to the program that is checked."""

import gzip
import os
import re
import shutil
import tarfile
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from helpers import folder, one_line, written, zipped

from gofish.errors import HarnessError
from gofish.harness.parity.seeding import seeded
from gofish.harness.programs.build_folder import Settings, build_folder
from gofish.harness.programs.copying import PackingError, clean_copy, files_in
from gofish.system.blame import ProgramError

STARTER = 'int main()\n{\n\tputs("the starter");\n}\n'  # in place of fish.c
PLAY = 'int play() { puts("the game"); return 0; }\n'
MAIN = "int play(); int main() { return play(); }\n"
GAME = PLAY + MAIN
DEMO = 'int main() { puts("A deck has 52 cards."); }'
SCRIPT = 'print("the game")'
CMAKE = {"cmake-build-debug/CMakeCache.txt": "", "cmake-build-debug/_deps/fmt/a.c": "("}


def cases(**named):
    return [pytest.param(*values, id=name) for name, values in named.items()]


@pytest.fixture
def prepared(monkeypatch):
    monkeypatch.setenv("CFLAGS", "-O0")  # with any flags it links dynamically, which is quicker
    starter = Path(written("starter.c", STARTER)).resolve()
    monkeypatch.setattr("gofish.harness.programs.kinds.FISH_C", starter)
    settings = Settings(should_link_shim=False)
    with ExitStack() as stack:
        yield lambda name: stack.enter_context(build_folder(settings)).prepare(str(name))


def output_of(program):
    return program.launch.run().output


@pytest.mark.parametrize(
    ("files", "used"),
    cases(
        starter=({"main.c": GAME, "fish.c": STARTER.replace("\n", "\r\n")}, "main.c"),
        tests=({"Tests/all.c": DEMO, "src/TEST/a.py": "", "mine.c": GAME}, "mine.c"),
        docs=({"Docs/a.js": "", "src/doc/demo.c": DEMO, "mine.c": GAME}, "mine.c"),
        doxygen=({"html/doxygen.css": "", "html/search/a.js": "", "mine.c": GAME}, "mine.c"),
        relative=(
            {"p/main.py": "from . import a", "p/a.py": SCRIPT, "p/__init__.py": ""},
            "p/main.py",
        ),
        both_ways=(
            {"p/main.py": "from .a import *", "p/a.py": "import b", "p/b.py": SCRIPT},
            "p/main.py",
        ),
        bare=({"p/main.py": "import a", "p/a.py": SCRIPT, "p/__init__.py": "1 / 0"}, "p/main.py"),
        cmake=({"mine.c": GAME, "CMakeCache.txt": "", **CMAKE}, "mine.c"),
        data=({"mine.c": GAME, "words.gz": ""}, "mine.c"),
        backup=({"mine.c": GAME, "mine.zip": ""}, "mine.c"),
        bom=({"main.c": '\ufeff#include "game.c"\n', "game.c": GAME}, "main.c"),
        part=({"main.c": '#define P 1\n#include "a.c"\n', "a.c": f"{GAME} int p = P;"}, "main.c"),
        comment=({"a.c": f'/*\n#include "b.c"\n*/ {MAIN}', "b.c": PLAY}, "a.c and b.c"),
        bool=({"a.c": f"{GAME}\nbool b = true; f() {{ for (int i;;); }}"}, "a.c"),
        includes=({"main.c": MAIN, "includes/util.c": PLAY}, "includes/util.c and main.c"),
        odd_names=({"-a.c": MAIN, "@b $c#.c": PLAY}, "-a.c and @b $c#.c"),
        headers=({"src/a.c": "#include <x/y.h>\n" + MAIN, "inc/x/y.h": PLAY}, "src/a.c"),
        nested=(
            {"s/a-b/__main__.py": "from . import a", "s/a-b/a.py": SCRIPT},
            "s/a-b/__main__.py",
        ),
        system_header=(
            {"a.c": '#include <string.h>\n#include "strings.h"\n' + MAIN, "inc/strings.h": PLAY},
            "a.c",
        ),
        shadow=({"a.c": "#include <string.h>\n" + GAME, "inc/strings.h": "#error mine"}, "a.c"),
        common=({"a.c": f"int top; {MAIN}", "b.c": f"int top; {PLAY}"}, "a.c and b.c"),
        python=({"Fish.py": SCRIPT, "fish.c": STARTER, "b.py": ""}, "Fish.py"),
        only_script=({"go.py": SCRIPT, "tests/main.py": ""}, "go.py"),
        package=({"p/__main__.py": "from . import a", "p/a.py": SCRIPT}, "p/__main__.py"),
        modules=({"main.py": SCRIPT} | {f"a{n}.py": "1 / 0" for n in range(25)}, "main.py"),
    ),
)
def test_what_fits_the_rule_is_the_program(prepared, files, used):
    program = prepared(folder(files))
    assert program.notes[0].endswith(f" from {used}.") and output_of(program) == b"the game\n"


def test_finding_the_program_runs_none_of_its_files(prepared):
    touch = f"open({str(Path('ran').absolute())!r}, 'w')"
    prepared(folder({"fish.py": touch, "deploy.py": touch}))
    assert not Path("ran").exists()


@pytest.mark.parametrize("name", ["tests", "target", "random", "gofish", "a", "a:b {seed}.zip"])
@pytest.mark.sweep
def test_the_name_of_a_folder_changes_nothing(prepared, name):
    package = {"__main__.py": "import random; from . import a", "a.py": SCRIPT}
    in_a_folder = {f"{name}/{path}": text for path, text in package.items()}
    for hand_in in (folder(package, name), f"{name}/__main__.py", zipped(in_a_folder)):
        assert output_of(prepared(hand_in)) == b"the game\n"


@pytest.mark.parametrize(
    "files",
    [
        {"go/__main__.py": "from go import play", "go/go.py": f"{SCRIPT}; play = 1"},
        {"__main__.py": "from fish import a", "__init__.py": "", "a.py": SCRIPT},
        {"src/main.py": "import a, lib.b", "src/a.py": "", "lib/b.py": SCRIPT},
        {"main.py": f"import pickle\nclass A: pass\npickle.dumps(A()); open(__file__); {SCRIPT}"},
    ],
)
def test_a_python_program_finds_itself_and_its_modules(prepared, files):
    assert output_of(prepared(folder(files, "fish"))) == b"the game\n"


def test_a_traceback_shows_only_the_programs_own_frames(prepared):
    done = prepared(folder({"main.py": "1 / 0"})).launch.run()
    assert done.status == 1 and re.findall(rb'File "(.*)"', done.errors) == [b"main.py"]


def test_the_starter_is_the_program_only_if_there_is_no_other_code(prepared):
    assert prepared(folder({"fish.c": STARTER})).code.is_only_the_starter
    program = prepared(folder({"deck.h": "int cards;"}))
    assert program.code.is_only_the_starter and output_of(program) == b"the starter\n"
    Path("ann/deck.h").unlink()
    program = prepared(folder({"fish.py": "import gmae"}))
    assert not program.code.is_only_the_starter and output_of(program) == b""


@pytest.mark.parametrize(
    ("files", "cause"),
    cases(
        nothing=({"notes.txt": "", "tests/a.c": GAME}, "no file that ends in .c"),
        java=({"old.c": GAME, "Main.java": ""}, "holds Main.java; rename or remove"),
        txt=({"fish.c": STARTER, "fish.cpp.txt": ""}, "holds fish.cpp.txt"),
        old_copy=({"main.c": "(", "old/v1.c": GAME}, "main.c:1:.: error"),
        broken_part=({"check.c": "#include <unity.h>", "mine.c": GAME}, "check.c:1"),
        two_broken=({"a.c": "(", "b.c": "(", "c.c": GAME}, "a.c and b.c each fail; .* a.c:1"),
        broken_whole=({"a.c": "int n = N;", "z.c": '#define N 1\n#include "a.c"\n('}, "^z.c:3"),
        demo=({"a.c": DEMO, "z.c": GAME}, "a.c and z.c each have a main; remove all but one"),
        touched=({"fish.c": f"{STARTER}int mine;", "new.c": GAME}, "fish.c and new.c each"),
        two_languages=({"a.c": GAME, "tidy.py": ""}, r"Python \(tidy.py\) and C or C\+\+ \(a.c\)"),
        outside=({"a.c": '#include "../b.h"', "../b.h": GAME}, "b.h"),
        no_main=({"fish.c": STARTER, "deck.c": PLAY}, "no main in deck.c; fish.c was left out"),
        only_a_header=({"deck.h": GAME}, "^a header is not compiled by itself"),
        unread=({"deck.h": GAME, "a.c": PLAY}, "no main in a.c; a header is not compiled"),
        twice=({"a.c": GAME, "a copy.c": PLAY}, "defined twice; every source .* into tests"),
        undefined=({"src/a.c": MAIN, "src/b.c": "int cards;"}, "play"),
        no_start=({"game.py": SCRIPT, "deck.py": ""}, "deck.py and game.py; call the right one"),
        two_starts=({"main.py": "(", "old/main.py": SCRIPT}, "any of main.py and old/main.py"),
        class_of_folders=({"a/m.c": GAME, "b/m.c": GAME}, "a/m.c and b/m.c each"),
        two_zips=({"fish.c": STARTER, "v1.zip": "", "v2.zip": ""}, "v1.zip and v2.zip"),
    ),
)
def test_what_does_not_fit_the_rule_is_refused_with_the_cause(prepared, files, cause):
    with pytest.raises(HarnessError, match=cause) as refusal:
        prepared(folder(files))
    assert "gofish-" not in str(refusal.value)


@pytest.mark.sweep
def test_every_command_applies_the_same_rule(gofish, grade, small_exam):
    name, cause = folder({"old.c": GAME, "Main.java": ""}), "it holds Main.java"
    written("in/empty", "")
    one_line(gofish("parity", "--candidate", name), 2, cause)
    one_line(gofish("smells", name), 2, cause)
    one_line(gofish("compare", "cat", name, "--inputs", "in"), 2, cause)
    [row] = grade(name)
    assert row["score"] == 0 and cause in row["attention"][0]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("wide.c", GAME.encode("utf-16"), "wide.c is saved as UTF-16"),
        ("main.c", MAIN.encode(), "give their folder"),
        ("play.c", PLAY.encode(), "give the folder"),
        ("Fish.java", b"", "--build and --run"),
        ("notes.gz", gzip.compress(b"no archive", mtime=0), "is no C, C.. or Python program"),
        ("torn.zip", b"PK", "cannot read torn.zip"),
    ],
)
def test_a_single_file_that_is_no_program_is_refused(prepared, name, data, cause):
    Path(name).write_bytes(data)
    with pytest.raises(HarnessError, match=cause):
        prepared(name)


@pytest.mark.parametrize("name", ["ann", "ann/a.c"])
@pytest.mark.sweep
def test_an_edited_header_counts_though_the_old_one_was_precompiled_and_cached(prepared, name):
    folder({"a.c": '#include "m.h"\nint main() { puts(M); }', "m.h": '#define M "old"\n'})
    assert os.system("gcc ann/m.h") == 0 and output_of(prepared(name)) == b"old\n"
    written("ann/m.h", '#define M "new"\n')
    assert output_of(prepared(name)) == b"new\n"


@pytest.mark.parametrize(("variable", "option"), [("CFLAGS", "-I"), ("CPATH", "")])
@pytest.mark.sweep
def test_a_header_outside_counts_when_it_is_edited_or_hidden(
    prepared, monkeypatch, variable, option
):
    folder({"a.c": "#include <m.h>\nint main() { puts(M); }"})
    places = [f"{option}{Path.cwd()}/{name}" for name in ("first", "second")]
    monkeypatch.setenv(variable, (" " if option else ":").join(places))
    for place, word in (("second", "old"), ("second", "new"), ("first", "newer")):
        written(f"{place}/m.h", f'#define M "{word}"\n')
        assert output_of(prepared("ann")) == f"{word}\n".encode()


def compiler_that(script, monkeypatch):
    Path(written("cc", f"#!/bin/sh\n{script}\n")).chmod(0o755)
    monkeypatch.setenv("CC", "./cc")


def test_a_source_that_is_replaced_during_its_compile_is_compiled_again(prepared, monkeypatch):
    written("a.c", GAME), written("new", DEMO)
    swap = f'case "$*" in *" -E "*|*shim*) ;; *) cd {Path.cwd()}; mv new a.c;; esac'
    compiler_that(f'gcc "$@" || exit; {swap}; true', monkeypatch)
    assert output_of(prepared("a.c")) == b"the game\n"
    assert output_of(prepared("a.c")).startswith(b"A deck")


def test_only_a_changed_source_is_compiled_again(prepared, monkeypatch):
    compiler_that(f'echo "$@" >>{Path.cwd()}/calls; exec gcc "$@"', monkeypatch)
    monkeypatch.delenv("CFLAGS")
    prepared(folder({"one.c": MAIN + "bool b;", "two.c": PLAY}))
    for change, compiles in (("", 0), ("int more;", 1)):
        Path("calls").write_text("")
        prepared(folder({"two.c": PLAY + change}))
        calls = Path("calls").read_text()
        assert (calls.count(" -c "), calls.count("-o program")) == (compiles, compiles)


def test_other_flags_or_another_compiler_do_not_get_the_cached_build(prepared, monkeypatch):
    """Neither changes the preprocessed text."""

    def size_of_an_enum():
        name = written("a.c", "enum e { a }; int main() { return sizeof(enum e); }")
        return prepared(name).launch.run().status

    assert size_of_an_enum() == 4
    monkeypatch.setenv("CFLAGS", "-O0 -fshort-enums")
    assert size_of_an_enum() == 1
    compiler_that('exec gcc "$@" -fno-short-enums', monkeypatch)
    assert size_of_an_enum() == 4


def test_a_link_to_a_file_outside_the_folder_is_not_copied():
    written("theirs.c", GAME), written("mine/notes", "")
    Path("mine/a.c").symlink_to("../theirs.c")
    with pytest.raises(PackingError, match="a link to a file outside"):
        clean_copy(Path("mine"), Path.cwd())


def test_a_passing_trouble_is_not_remembered_as_an_error(prepared, monkeypatch):
    trouble = Path(written("trouble", "")).absolute()
    fail = f'case "$*" in *shim*) ;; *" -c "*) [ -e {trouble} ] && echo Killed >&2 && exit 1;; esac'
    compiler_that(f'{fail}; exec gcc "$@"', monkeypatch)
    with pytest.raises(HarnessError, match="Killed"):
        prepared(written("a.c", GAME))
    trouble.unlink()
    assert output_of(prepared("a.c")) == b"the game\n"


@pytest.mark.parametrize(
    ("seed", "arguments"),
    [
        ('"$FISH_SEED"', []),
        ('"$1"', ["{seed}"]),
        ('"$([ "$1" = --seed ] && echo "$2")"', ["--seed", "{seed}"]),
        ("$$", ["{seed}"]),
    ],
)
def test_an_executable_gets_the_seed_in_the_way_that_works(prepared, seed, arguments):
    Path(written("my {seed} game", f"#!/bin/sh\necho {seed}\n")).chmod(0o755)
    assert seeded(prepared("my {seed} game")).arguments == arguments


def test_a_copy_has_no_litter_and_an_archive_stays_in_its_folder(tmp_path):
    litter = {"a.c~.gch": "", ".a.c.swp": "", "tempCodeRunnerFile.c": "", "node_modules/y.js": ""}
    work = {"a.c": "", "data/rules.txt": "", **litter, **CMAKE}
    many = {f"ann/venv/{n}.py": "" for n in range(2001)} | {"__MACOSX/ann/._a.c": ""}
    escapes = {f"{'../' * 20}{tmp_path}/out.txt": ""}
    zipped({"work\\a.c": "", "work\\data\\rules.txt": ""}, "bo/work.zip")
    ann = zipped({f"ann/{path}": "" for path in work} | many)
    for number, name in enumerate((folder(work), ann, "bo", zipped(work | escapes, "cy.zip"))):
        root = clean_copy(Path(name), Path(f"copy{number}"))
        assert list(map(str, files_in(root))) == ["a.c", "data/rules.txt"]
        assert sum(path.is_file() for path in root.rglob("*")) == 2
    assert not Path("out.txt").exists()


def test_a_link_to_the_folder_itself_is_copied_as_one_link(prepared):
    Path(
        folder({"main.py": "print(open('current/data').read())", "data": "7"}), "current"
    ).symlink_to(".")
    assert output_of(prepared("ann")) == b"7\n"


def test_a_tar_is_taken_as_a_zip_is_but_for_its_links(prepared):
    Path(folder({"a.py": SCRIPT, ".git/x": ""}), "link").symlink_to("/etc")
    for name in (
        shutil.make_archive("one", "gztar", ".", "ann"),
        shutil.make_archive("two", "gztar", "ann"),
        shutil.copy("one.tar.gz", "as-canvas-renames-it.tar-1.gz"),
    ):
        root = prepared(name).code.root
        assert [path.name for path in root.iterdir()] == ["a.py"]
    Path("ann/main.py").symlink_to("a.py")
    with pytest.raises(HarnessError, match=r"main\.py is a link"):
        prepared(shutil.make_archive("three", "gztar", "ann"))


@pytest.mark.parametrize(("at", "value", "cause"), [(8, 1, "a password"), (10, 9, "Deflate64")])
def test_a_zip_that_python_cannot_read_gets_a_plain_sentence(prepared, at, value, cause):
    data = bytearray(Path(zipped({"a.c": GAME})).read_bytes())
    data[data.index(b"PK\1\2") + at] = value  # its flags or its method, in the directory
    Path("ann.zip").write_bytes(data)
    with pytest.raises(HarnessError, match=f"cannot read ann.zip: it .*{cause}; it must be packed"):
        prepared("ann.zip")


def test_an_archive_past_the_limits_is_refused(prepared, monkeypatch):
    monkeypatch.setattr("gofish.harness.programs.copying.MAX_BYTES", 2**20)
    many = zipped({f"{n}.txt": "" for n in range(2001)}, "many.zip")
    large = shutil.make_archive("large", "gztar", folder({"a.c": " " * (2**20 + 1)}))
    for name in (many, large, zipped({"a.c": bytes(2**20 + 1)}, "large.zip")):
        with pytest.raises(
            HarnessError, match="more than " + ("2000" if name == many else "1 MiB")
        ):
            prepared(name)


def test_a_folder_that_cannot_be_read_may_hold_the_work(prepared, monkeypatch):
    scandir = os.scandir

    def denying(path):
        if str(path).endswith("locked"):  # root could read a real one
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", denying)
    with pytest.raises(HarnessError, match="cannot read ann: Permission denied"):
        prepared(folder({"a.c": GAME, "locked/b.c": ""}))


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_a_script_in_an_archive_can_still_be_run(kind):
    Path(folder({"build.sh": "", "a.c": ""}), "build.sh").chmod(0o755)
    root = clean_copy(Path(shutil.make_archive("one", kind, "ann")), Path("copy"))
    assert [os.access(root / name, os.X_OK) for name in ("build.sh", "a.c")] == [True, False]


@pytest.mark.parametrize("name", ["ann.tar.gz", "ann.zip"])
def test_an_archive_with_one_byte_changed_is_damaged(name):
    folder({"a.c": GAME})
    with tarfile.open("ann.tar.gz", "w:gz", compresslevel=0) as tarred:
        tarred.add("ann")
    with zipfile.ZipFile("ann.zip", "w") as stored:
        stored.write("ann/a.c")
    Path(name).write_bytes(Path(name).read_bytes().replace(b"puts", b"putz"))
    with pytest.raises(PackingError, match="it is damaged"):
        clean_copy(Path(name), Path("copy"))


def test_cpp23_is_built_where_the_compiler_has_it(prepared):
    source = "#if __cplusplus <= 202002L\n#error too old\n#endif\nint main() { return 23; }"
    assert prepared(written("a.cpp", source)).launch.run().status == 23


def test_a_dialect_that_the_compiler_lacks_does_not_hide_the_errors(prepared, monkeypatch):
    refuse = 'case "$*" in *gnu2x*) echo "cc: error: no such option" >&2; exit 1;; esac'
    compiler_that(f'{refuse}; exec gcc "$@"', monkeypatch)
    with pytest.raises(HarnessError, match="one"):
        prepared(written("a.c", "int a = one; int b = two;"))


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        (b"#!/bin/sh\r\n", r"its first line names no program: #!/bin/sh\r"),
        (b"echo hello\n", "its first line names no program: echo hello"),
        (b"\xcf\xfa\xed\xfe\0", "it is not a program for this system"),
    ],
)
@pytest.mark.parametrize("name", ["bin/game", "game {seed}"])
def test_a_file_that_cannot_be_started_is_not_said_to_be_missing(
    prepared, monkeypatch, name, start, cause
):
    Path(written("bin/game", "")).write_bytes(start)
    Path("bin/game").chmod(0o755)
    monkeypatch.setenv("PATH", str(Path("bin").absolute()), prepend=":")
    with pytest.raises(ProgramError, match=re.escape(cause)):
        prepared(name).launch.run()
