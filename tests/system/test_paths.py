"""Paths as people type them, and care for the files and folders behind them."""

import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT, one_line

from gofish.cli.invocation import pasteable
from gofish.system.files import write_atomically
from gofish.system.folders import cache_folder, state_folder
from gofish.system.progress import with_progress
from gofish.table.saves import save_file

FIXTURE = ROOT / "tests/fixtures/version-1.json"
WHOLE_GAME = ("--players", "cpu,cpu", "--rules", "standard")


def test_a_tilde_is_home_in_every_option(gofish, monkeypatch):
    monkeypatch.setenv("HOME", str(Path("home").absolute()))
    gofish("--save=~/x.json", typed="quit\n")
    gofish("golden", "mine", "--session=1:n", "--goldens=~/kept")
    assert gofish("--resume=~/x.json", typed="quit\n").status == 0
    assert Path("home/kept/mine.golden").exists() and not Path("~").exists()
    one_line(gofish("parity", "--candidate=~/absent {seed}"), 2, "home/absent")


@pytest.mark.parametrize("words", [["--save"], ["grade", "true", "--csv"]])
@pytest.mark.parametrize("path", ["new/", "new/."])
def test_a_folder_is_not_made_a_file(gofish, words, path):
    one_line(gofish(*words, path), 2, "names a folder")
    assert not Path("new").exists()


def test_save_and_reports_leave_a_write_protected_file_alone(gofish):
    gofish(*WHOLE_GAME, "--save", "game.json")
    before = Path("game.json").read_bytes()
    Path("game.json").chmod(0o444)
    one_line(gofish("--save", "game.json"), 2, "write-protected")
    one_line(gofish("grade", "true", "--csv", shutil.copy("game.json", "g.csv")), 2, "protected")
    with pytest.raises(PermissionError, match="write-protected"):
        write_atomically(Path("game.json"), b"")
    assert Path("game.json").read_bytes() == before


def test_a_write_protected_game_goes_on_in_a_new_file(gofish):
    path = Path(shutil.copy(FIXTURE, "game.json"))
    path.chmod(0o444)
    assert "write-protected" in gofish("--resume", path, typed="quit\n").out
    match, file = save_file.load(path)
    match.game.step(match.game.legal_asks()[0])
    assert "write-protected" in file.save(match) and file.path.parent == state_folder()
    assert path.read_bytes() == FIXTURE.read_bytes()
    assert save_file.load(file.path)[0].moves == match.moves


@pytest.mark.parametrize("command", ["--resume", "review", "stats"])
def test_a_state_folder_that_cannot_be_read_is_named_as_that(gofish, monkeypatch, command):
    def denied(path):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", denied)  # root could read a real one
        one_line(gofish(command), 1, "cannot read the state folder", "Permission denied")


def test_only_dead_writers_drafts_are_removed(gofish):
    with subprocess.Popen(["true"]) as ended:
        pass
    dead, live, old = (f".gofish-{pid}-{'a' * 16}.tmp" for pid in (ended.pid, 1, os.getpid()))
    for name in (dead, live, old, ".gofish-mine.tmp"):
        Path(name).touch()
    for name in (old, ".gofish-mine.tmp"):
        os.utime(name, (0, 0))
    gofish("--save", "game.json")
    assert {path.name for path in Path().glob(".gofish-*")} == {live, ".gofish-mine.tmp"}


def test_the_folder_is_synced_after_the_rename(monkeypatch):
    synced = []

    def fsync(descriptor):
        synced.append((stat.S_ISDIR(os.fstat(descriptor).st_mode), Path("file").exists()))

    monkeypatch.setattr(os, "fsync", fsync)
    write_atomically(Path("file"), b"")
    assert synced == [(False, False), (True, True)]


def test_the_state_folder_is_private_and_never_relative(gofish, monkeypatch):
    for variable in ("XDG_STATE_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, "here")
    gofish(*WHOLE_GAME)
    assert stat.S_IMODE(state_folder().stat().st_mode) == 0o700 and not Path("here").exists()
    assert state_folder().is_relative_to(Path.home()) and cache_folder().is_relative_to(Path.home())


def test_commands_are_quoted_for_the_system(monkeypatch):
    words = ["--resume", r"C:\Games\a.json", r"C:\Ann & Bo's\a.json"]
    monkeypatch.setattr(sys, "platform", "win32")
    assert pasteable(words) == r'''--resume C:\Games\a.json "C:\Ann & Bo's\a.json"'''


def test_progress_is_drawn_only_on_a_terminal(monkeypatch, capsys):
    for is_terminal in (False, True):
        monkeypatch.setattr(sys.stderr, "isatty", lambda answer=is_terminal: answer)
        monkeypatch.setenv("TERM", "xterm")
        with with_progress("Comparing", (n for n in range(3)), 3) as items:
            assert list(items) == [0, 1, 2]
        assert ("Comparing" in capsys.readouterr().err) == is_terminal
