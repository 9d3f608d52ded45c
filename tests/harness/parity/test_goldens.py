"""Recording and loading goldens, also as people's editors, shells and systems save them."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from helpers import GOFISH, built, command, difference, one_line

from gofish.errors import HarnessError
from gofish.harness.parity.coverage import count_lines, count_messages
from gofish.harness.parity.game_command import GameCommand
from gofish.harness.parity.goldens import GOLDEN_FOLDER, load_fingerprints, load_goldens
from gofish.harness.parity.sessions import Session
from gofish.harness.programs.legacy import FISH_C, SHIM_C, compile_old_c

FOLDER = Path("own")


@pytest.fixture
def clean(gofish):
    gofish("golden", "zoë", "--about", "Zoë asks.", "--session", r"1:n\n6\n", "--goldens", FOLDER)
    return load_goldens(FOLDER)


@pytest.mark.parametrize("start", ["", "\n", " \n\n"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_any_encoding_and_blank_lines_read_alike(clean, encoding, start):
    for path in FOLDER.iterdir():
        path.write_text(start + path.read_text("utf-8"), encoding, newline="\r\n")
    assert load_goldens(FOLDER) == clean


def test_a_retyped_header_and_index_read_alike(clean):
    text = clean[0].path.read_text("utf-8")
    retyped = text.replace("seed: ", "\n Seed :").replace("ending: input", "ENDING:  Input")
    clean[0].path.write_text(retyped, "utf-8")
    (FOLDER / "INDEX").write_text(" zoe\u0308.golden \n._zoë\n", "utf-8")
    assert load_goldens(FOLDER) == clean


def test_litter_is_passed_over_and_kept_out_of_the_index(gofish, clean):
    (FOLDER / "._zoë.golden").write_bytes(b"\0\5\x16\7")
    (FOLDER / ".#zoë.golden").symlink_to("ann@host.123")
    assert load_goldens(FOLDER) == clean
    assert gofish("golden", "--goldens", FOLDER).status == 0
    assert (FOLDER / "INDEX").read_text("utf-8") == "zoë\n"


@pytest.mark.parametrize(("data", "cause"), [(b"\n", "is empty"), (b"\xff\xfea\0b", "cut short")])
def test_a_refusal_names_its_cause(gofish, clean, data, cause):
    clean[0].path.write_bytes(data)
    one_line(gofish("golden", "--goldens", FOLDER), 2, cause)


def test_a_name_that_the_output_cannot_spell():
    command = [*GOFISH, "golden", "太", "--session", "1:n", "--goldens", FOLDER]
    environment = os.environ | {"PYTHONIOENCODING": "latin-1", "LC_ALL": "C.UTF-8"}
    done = subprocess.run(command, capture_output=True, env=environment)
    assert (done.returncode, done.stderr) == (0, b"") and rb"\u592a" in done.stdout


@pytest.fixture
def folder():
    return Path(shutil.copytree(GOLDEN_FOLDER, "golden"))


def test_the_rare_cases_have_names():
    names = {golden.path.stem for golden in load_goldens()}
    assert {"book-dealt-to-player", "two-lucky-draws", "bluff-256-times"} < names


def test_they_survive_crlf_and_a_byte_order_mark(folder):
    for path in folder.iterdir():
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert [g[1:] for g in load_goldens(folder)] == [g[1:] for g in load_goldens()]
    assert load_fingerprints(folder) == load_fingerprints()


def test_a_stale_one_fails_by_name_until_it_is_recorded_again(gofish, folder):
    path = folder / "seed-zero.golden"
    good = path.read_text()
    path.write_text(good.replace("You draw", "You drew"))
    found = difference(gofish, "--goldens", folder, "--candidate", built())
    assert found["case"] == "golden seed-zero" and "stale" in found["advice"][0]
    assert "Changed: 1." in gofish("golden", "--goldens", folder).out
    assert path.read_text() == good


@pytest.mark.parametrize("text", ["", "about: x\nseed: 1\nending: game over\n\nno mark\n"])
def test_a_malformed_one_fails_by_name(gofish, folder, text):
    (folder / "no-input.golden").write_text(text)
    one_line(gofish("parity", "--goldens", folder), 2, "malformed", "no-input")


def test_a_missing_one_fails_by_name(gofish, folder):
    (folder / "no-input.golden").unlink()
    for name in ("parity", "golden"):
        one_line(gofish(name, "--goldens", folder), 2, "missing golden no-input")


@pytest.mark.parametrize(("text", "cause"), [("", "holds 0"), ("{", "malformed")])
def test_spoiled_fingerprints_fail(folder, text, cause):
    (folder / "fingerprints.jsonl").write_text(text)
    with pytest.raises(HarnessError, match=cause):
        load_fingerprints(folder)


def test_nothing_is_written_if_the_c_program_fails_on_any(gofish, folder, monkeypatch):
    Path("bad.c").write_text(FISH_C.read_text().replace("tally();", "abort();"))
    compile_old_c([Path("bad.c").resolve(), SHIM_C], [], Path("bad").resolve())
    monkeypatch.setattr(GameCommand, "fish_c", lambda: command("./bad {seed}"))
    stale = folder / "bluff-255-times.golden"
    stale.write_text(text := stale.read_text().replace("Guess", "Gues"))
    one_line(gofish("golden", "--goldens", folder), 2, "nothing was recorded")
    assert stale.read_text() == text


def test_recording_your_own_play(gofish):
    args = ["golden", "mine", "--seed", 1, "--about", "Two\nasks.", "--goldens", "own"]
    assert "your hand is: A 5 5" in gofish(*args, typed="n\n5\n6\n").out
    [golden] = load_goldens(Path("own"))
    assert (golden.about, golden.session) == ("Two asks.", Session(b"n\n5\n6\n", 1))
    one_line(gofish(*args), 2, "exists already")
    one_line(gofish("golden", "../up"), 2, "letters, digits")
    one_line(gofish("golden", "--seed", 1), 2, "needs a NAME")


def test_too_few_of_them_show_up_as_gaps():
    few = [golden for golden in load_goldens() if golden.path.stem == "seed-zero"]
    with pytest.raises(HarnessError, match="no golden shows the message"):
        count_messages(few)
    coverage = count_lines(few)
    assert coverage["lines_run"] < coverage["lines"]
    assert any("what?" in gap for gap in coverage["gaps"])
