"""Goldens as people's editors, shells and systems save them."""

import os
import subprocess
from pathlib import Path

import pytest
from helpers import GOFISH, one_line

from gofish.parity.goldens import load_goldens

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
