"""From a name to the program that is checked. Each stands in for a game by printing its prompt."""

import os
import shutil
import tarfile
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from helpers import folder, written, zipped

from gofish.errors import HarnessError
from gofish.parity.choosing import choose
from gofish.parity.sessions import Session
from gofish.programs.copying import clean_copy, files_in
from gofish.programs.workshop import Settings, workshop

STARTER = 'int main()\n{\n\tputs("Then you ask me for a rank.");\n}\n'  # in place of fish.c
PLAY = 'int play() { puts("you ask me for:"); printf("%d", rand()); return 0; }\n'
MAIN = "int play(); int main() { srand(0); return play(); }\n"
GAME = PLAY + MAIN
DEMO = 'int main() { puts("A deck has 52 cards."); }'
SCRIPT = 'import os; print("you ask me for:", os.getenv("FISH_SEED"))'
MODULE = 'def play(): print("you ask me for:")'


def cases(**named):
    return [pytest.param(*values, id=name) for name, values in named.items()]


@pytest.fixture
def chosen(monkeypatch):
    monkeypatch.setenv("CFLAGS", "-O0")  # with any flags it links dynamically, which is quicker
    monkeypatch.setattr("gofish.parity.choosing.WHOLE_GAME", b"")
    monkeypatch.setattr(
        "gofish.programs.kinds.FISH_C", Path(written("starter.c", STARTER)).resolve()
    )
    with ExitStack() as tidy:
        yield lambda name: choose(tidy.enter_context(workshop(Settings())).contents_of(str(name)))


def output_of(choice):
    return choice.command.run(Session(b"", seed=1)).output


@pytest.mark.parametrize(
    ("files", "used"),
    cases(
        starter=({"main.c": GAME, "fish.c": STARTER.replace("\n", "\r\n")}, "main.c"),
        demo=({"a.c": DEMO, "game.c": PLAY, "z.c": MAIN}, "z.c game.c"),
        broken_test=({"check.c": "#include <unity.h>", "mine.c": GAME}, "mine.c"),
        tests=({"tests/a.c": GAME, "mine.c": GAME}, "mine.c"),
        bom=({"main.c": '\ufeff#include "game.c"\n', "game.c": GAME}, "main.c"),
        comment=({"a.c": f'/*\n#include "b.c"\n*/ {MAIN}', "b.c": PLAY}, "a.c b.c"),
        bool=({"a.c": f"{GAME}\nbool b = true; f() {{ for (int i;;); }}"}, "a.c"),
        includes=({"main.c": MAIN, "includes/util.c": PLAY}, "main.c includes/util.c"),
        odd_names=({"-a.c": MAIN, "@b $c#.c": PLAY}, "-a.c @b $c#.c"),
        headers=({"src/a.c": "#include <x/y.h>\n" + MAIN, "inc/x/y.h": PLAY}, "src/a.c"),
        nested=({"a-b/__main__.py": "from . import a", "a-b/a.py": SCRIPT}, "a-b/__main__.py"),
        system_header=(
            {"a.c": '#include <string.h>\n#include "strings.h"\n' + MAIN, "inc/strings.h": PLAY},
            "a.c",
        ),
        shadow=({"a.c": "#include <string.h>\n" + GAME, "inc/strings.h": "#error mine"}, "a.c"),
        common=({"a.c": f"int top; {MAIN}", "b.c": f"int top; {PLAY}"}, "a.c b.c"),
        tool=({"a.c": GAME, "tidy.py": "import os; os.kill(os.getppid(), 9)"}, "a.c"),
        python=({"fish.py": SCRIPT, "fish.c": STARTER, "b.py": ""}, "fish.py"),
        package=({"p/__main__.py": "from . import a", "p/a.py": SCRIPT}, "p/__main__.py"),
        module=({"a.py": "import é.b; é.b.play()", "é/b.py": MODULE}, "a.py"),
        quoting_test=({"a.py": SCRIPT, "test_a.py": f"import nothing; {SCRIPT}"}, "a.py"),
    ),
)
def test_right_work_is_found_with_no_doubts(chosen, files, used):
    choice = chosen(folder(files))
    choice.refuse_to_guess()
    assert " ".join(map(str, choice.runnable.files)) == used and not list(choice.doubts())


@pytest.mark.parametrize("name", ["tests", "target", "random", "gofish", "a", "a:b {seed}.zip"])
def test_the_name_of_a_folder_changes_nothing(name):
    package = {"__main__.py": "import random; from . import a", "a.py": SCRIPT}
    in_a_folder = {f"{name}/{path}": text for path, text in package.items()}
    for hand_in in (folder(package, name), f"{name}/__main__.py", zipped(in_a_folder)):
        with workshop(Settings()) as shop:
            [program] = shop.contents_of(hand_in).runnables
            assert program.launch.run().output.startswith(b"you ask me for:")


def test_the_starter_is_no_program_beside_other_work(chosen):
    assert chosen(folder({"fish.c": STARTER})).is_starter
    choice = chosen(folder({"fish.py": "import gmae"}))
    assert not choice.is_starter and output_of(choice) == b""


@pytest.mark.parametrize(
    ("files", "cause"),
    cases(
        nothing=({"notes.txt": ""}, "no .c, .cpp or .py file"),
        java=({"fish.c": STARTER, "Fish.java": ""}, "Fish.java cannot be built here"),
        txt=({"fish.c": STARTER, "fish.cpp.txt": ""}, "fish.cpp.txt cannot be built here"),
        broken=({"fish.c": STARTER, "new.c": "(", "a.c": DEMO}, "new.c:1:1: error"),
        touched=({"fish.c": f"{STARTER}int mine;", "deck.c": "("}, "deck.c:1:1: error"),
        conio=({"a.c": "#include <conio.h>"}, "conio.h"),
        outside=({"a.c": '#include "../b.h"', "../b.h": GAME}, "b.h"),
        no_main=({"src/a.c": MAIN, "src/b.c": "int cards;"}, "play"),
        class_of_folders=(
            {"a/m.c": MAIN, "a/g.c": PLAY, "b/m.c": MAIN, "b/g.c": PLAY},
            r"class/\*",
        ),
        two_zips=({"fish.c": STARTER, "v1.zip": "", "v2.zip": ""}, "v1.zip and v2.zip"),
        class_of_zips=({"bo.zip": "", "cy.zip": ""}, r"as in class/\*"),
    ),
)
def test_a_folder_with_no_program_is_refused_with_the_cause(chosen, files, cause):
    with pytest.raises(HarnessError, match=cause) as refusal:
        chosen(folder(files))
    assert "gofish-" not in str(refusal.value)


@pytest.mark.parametrize(
    ("files", "doubt", "refusal"),
    cases(
        two=({"bo.c": GAME, "cy.c": GAME}, "cy.c can play too", "each play the game"),
        broken=({"old.c": GAME, "new.c": GAME + "("}, "new.c may be the real work", "new.c:"),
        java=({"a.c": GAME, "Fish.java": GAME}, "Fish.java may be the real work", None),
        old_copy=({"old.py": SCRIPT, "a.py": f"1 / 0; {SCRIPT}"}, "a.py may be the", "name one"),
        old_module=(
            {"old/a.py": "import b; b.play()", "old/b.py": MODULE, "a.py": "(", "b.py": MODULE},
            "b.py may be the real work, but old/a.py",
            "name one",
        ),
        old_c=(
            {"old.c": GAME, "a.c": GAME.replace("srand(0)", "abort()").replace("play", "p")},
            "a.c may be the real work",
            "name one",
        ),
        touched=({"fish.c": f"{STARTER}int mine;", "a.py": SCRIPT}, "a.py may be the", "name one"),
        driver=({"a.c": GAME, "check.py": SCRIPT}, "check.py may be the real work", None),
        silent=({"notes.py": "", "fish.c": STARTER}, "none of its programs prompts", None),
    ),
)
def test_grading_flags_a_real_choice_and_parity_will_not_guess(chosen, files, doubt, refusal):
    choice = chosen(folder(files))
    assert doubt in str(list(choice.doubts()))
    if refusal:
        with pytest.raises(HarnessError, match=refusal):
            choice.refuse_to_guess()
    else:
        choice.refuse_to_guess()


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("wide.c", GAME.encode("utf-16"), "wide.c is saved as UTF-16"),
        ("main.c", MAIN.encode(), "give their folder"),
        ("Fish.java", b"", "--build and --run"),
        ("torn.zip", b"PK", "cannot read torn.zip"),
    ],
)
def test_a_single_file_that_is_no_program_is_refused(chosen, name, data, cause):
    Path(name).write_bytes(data)
    with pytest.raises(HarnessError, match=cause):
        chosen(name)


@pytest.mark.parametrize("name", ["ann", "ann/a.c"])
def test_an_edited_header_counts_though_the_old_one_was_precompiled_and_cached(chosen, name):
    folder({"a.c": '#include "m.h"\nint main() { puts(M); }', "m.h": '#define M "old"\n'})
    assert os.system("gcc ann/m.h") == 0 and output_of(chosen(name)) == b"old\n"
    written("ann/m.h", '#define M "new"\n')
    assert output_of(chosen(name)) == b"new\n"


def test_an_edited_header_counts_though_it_is_found_by_its_full_path(chosen, monkeypatch):
    folder({"a.c": "#include <m.h>\nint main() { puts(M); }"})
    monkeypatch.setenv("CFLAGS", f"-I{Path.cwd()}/elsewhere")
    for word in ("old", "new"):
        written("elsewhere/m.h", f'#define M "{word}"\n')
        assert output_of(chosen("ann")) == f"{word}\n".encode()


def test_only_a_changed_source_is_compiled_again(chosen, monkeypatch):
    Path(written("cc", f'#!/bin/sh\necho "$@" >>{Path.cwd()}/calls; exec gcc "$@"\n')).chmod(0o755)
    monkeypatch.setenv("CC", "./cc")
    chosen(folder({"one.c": MAIN, "two.c": PLAY}))
    Path("calls").write_text("")
    chosen("ann")
    assert Path("calls").read_text() == ""
    chosen(folder({"two.c": PLAY + "int more;"}))
    assert [Path("calls").read_text().count(f" {name} ") for name in ("one.c", "two.c")] == [0, 1]


@pytest.mark.parametrize(
    ("seed", "arguments"),
    [
        ('"$FISH_SEED"', []),
        ('"$1"', ["{seed}"]),
        ('"$([ "$1" = --seed ] && echo "$2")"', ["--seed", "{seed}"]),
        ("$$", ["{seed}"]),
    ],
)
def test_an_executable_gets_the_seed_in_the_way_that_works(chosen, seed, arguments):
    Path(written("my {seed} game", f"#!/bin/sh\necho {seed}\n")).chmod(0o755)
    assert chosen("my {seed} game").command.arguments == arguments


def test_a_copy_has_no_litter_and_an_archive_stays_in_its_folder(tmp_path):
    litter = {"a.c~.gch": "", ".a.c.swp": "", "tempCodeRunnerFile.c": "", "node_modules/y.js": ""}
    work = {"a.c": "", "data/rules.txt": "", **litter}
    many = {f"ann/venv/{n}.py": "" for n in range(2001)} | {"__MACOSX/ann/._a.c": ""}
    escapes = {f"{'../' * 20}{tmp_path}/out.txt": ""}
    zipped({"work\\a.c": "", "work\\data\\rules.txt": ""}, "bo/work.zip")
    ann = zipped({f"ann/{path}": "" for path in work} | many)
    for number, name in enumerate((folder(work), ann, "bo", zipped(work | escapes, "cy.zip"))):
        root = clean_copy(Path(name), Path(f"copy{number}"))
        assert list(map(str, files_in(root))) == ["a.c", "data/rules.txt"]
        assert sum(path.is_file() for path in root.rglob("*")) == 2
    assert not Path("out.txt").exists()


def test_a_tar_is_taken_as_a_zip_is_but_for_its_links(chosen):
    Path(folder({"a.py": SCRIPT, ".git/x": ""}), "link").symlink_to("/etc")
    for name in (
        shutil.make_archive("one", "gztar", ".", "ann"),
        shutil.make_archive("two", "gztar", "ann"),
    ):
        root = chosen(name).contents.root
        assert [path.name for path in root.iterdir()] == ["a.py"]


@pytest.mark.parametrize(("at", "value", "cause"), [(8, 1, "a password"), (10, 9, "Deflate64")])
def test_a_zip_that_python_cannot_read_gets_a_plain_sentence(chosen, at, value, cause):
    data = bytearray(Path(zipped({"a.c": GAME})).read_bytes())
    data[data.index(b"PK\1\2") + at] = value  # its flags or its method, in the directory
    Path("ann.zip").write_bytes(data)
    with pytest.raises(HarnessError, match=f"cannot read ann.zip: it .*{cause}; unpack it"):
        chosen("ann.zip")


def test_own_work_is_taken_before_what_is_mostly_the_starter(chosen):
    assert chosen(folder({"fish.c": f"{STARTER}int mine;", "new.c": GAME})).rivals == [
        Path("fish.c")
    ]


def test_an_archive_past_the_limits_is_refused(chosen, monkeypatch):
    monkeypatch.setattr("gofish.programs.copying.MAX_BYTES", 2**20)
    many = zipped({f"{n}.txt": "" for n in range(2001)}, "many.zip")
    large = shutil.make_archive("large", "gztar", folder({"a.c": " " * (2**20 + 1)}))
    for name in (many, large, zipped({"a.c": bytes(2**20 + 1)}, "large.zip")):
        with pytest.raises(HarnessError, match="more than 2000 files or 1 MiB"):
            chosen(name)


def test_a_folder_that_cannot_be_read_may_hold_the_work(chosen, monkeypatch):
    scandir = os.scandir

    def denying(path):
        if str(path).endswith("locked"):  # root could read a real one
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", denying)
    with pytest.raises(HarnessError, match="cannot read ann: Permission denied"):
        chosen(folder({"a.c": GAME, "locked/b.c": ""}))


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
    with pytest.raises(OSError, match="it is damaged"):
        clean_copy(Path(name), Path("copy"))
