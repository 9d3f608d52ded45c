"""Saving, resuming and replaying."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import EVERY_RANK, GOFISH, ROOT, one_line, posix_only

from gofish import CLASSIC
from gofish.system.folders import state_folder
from gofish.table.match import Match
from gofish.table.saves import save_file
from gofish.table.saves.save_file import SaveFile

FIXTURE = ROOT / "tests/fixtures/version-1.json"
RECORD = FIXTURE.read_bytes()
SHORT_GAME = ("--players", "cpu,cpu", "--deal", 24)


def changed(**fields):
    return json.dumps(json.loads(RECORD) | fields).encode()


def rules_with(**fields):
    return changed(rules=json.loads(RECORD)["rules"] | fields)


def first_player(**fields):
    first, *others = json.loads(RECORD)["players"]
    return changed(players=[first | fields, *others])


@pytest.mark.parametrize(
    "data",
    [RECORD, b"\xef\xbb\xbf" + RECORD.replace(b"\n", b"\r\n"), RECORD.decode().encode("utf-16")],
    ids=["as saved", "byte-order mark and CRLF", "UTF-16"],
)
def test_version_1_opens_whole(gofish, data):
    Path("game.json").write_bytes(data)
    assert gofish("replay", "game.json") == (0, FIXTURE.with_suffix(".txt").read_text(), "")
    assert gofish("--resume", "game.json", typed="quit\n").status == 0


BAD_RECORDS = {
    "cut short": RECORD[:-40],
    "is empty": b"",
    "not UTF-8 (byte 0xEB on line 6), but perhaps cp1252": RECORD.replace(b"Bo", b"Zo\xeb"),
    "or cut short": RECORD[:99] + "ë".encode()[:1],
    "bad JSON": b"\xff\x00\xfe",
    "256 KiB": RECORD + b" " * 300_000,
    "nested too deeply": b"[" * 200_000,
    "not a saved game": b"[]",
    "newer gofish": changed(version=3),
    "no version 0": changed(version=0),
    "the version": changed(version=True),
    "the seed is not": changed(seed=-1),
    "52 cards once": changed(deck=["KC"] * 52),
    "is not a card": changed(deck=["\x1b[2J"]),
    "no seat 7": changed(first=7),
    "move 1: you cannot ask yourself": changed(moves=[[0, "7"]]),
    "move 1: not a seat": changed(moves=[[1]]),
    "the moves": changed(moves=None),
    "players, not 0": changed(players=[]),
    "unknown rule": rules_with(jokers=True),
    "the rule deal": rules_with(deal="7"),
    "rank, card": rules_with(ask="suit"),
    "control character": first_player(name="\x1b[2J"),
    "names must differ": first_player(name="bo"),
    "ids must differ": first_player(id=1),
    "unknown level": first_player(level="genius"),
}


@pytest.mark.parametrize("cause", BAD_RECORDS)
def test_a_bad_record_gets_a_reason_and_is_left_alone(gofish, cause):
    path = Path("game.json")
    path.write_bytes(BAD_RECORDS[cause])
    for args, status in [(["replay"], 1), (["--resume"], 1), (["--save"], 2)]:
        done = gofish(*args, path)
        one_line(done, status, "game.json", cause)
        assert "\x1b" not in done.err
    assert path.read_bytes() == BAD_RECORDS[cause]


@posix_only
def test_what_is_not_a_file_is_refused(gofish):
    os.mkfifo("pipe")
    one_line(gofish("replay", "pipe"), 1, "not an ordinary file")
    one_line(gofish("--save", "."), 2, "not an ordinary file")
    one_line(gofish("replay", "absent"), 1, "No such file")


@pytest.mark.parametrize("level", ["easy", "pro", "expert"])
def test_a_resumed_game_goes_on_as_it_would_have(gofish, level):
    options = ["--seed", 5, "--level", level, "--save"]
    gofish(*options, "whole.json", typed=EVERY_RANK * 4)
    gofish(*options, "parts.json", typed=EVERY_RANK * 2)
    assert "unfinished" in gofish("replay", "parts.json").out
    assert "Computer asks" in gofish("--resume", "parts.json", typed=EVERY_RANK * 2).out
    assert Path("parts.json").read_text() == Path("whole.json").read_text()


def test_resume_finds_the_newest_unfinished_game(gofish):
    one_line(gofish("--resume"), 1, "no unfinished game")
    for age, (seed, rounds) in enumerate([(1, 1), (2, 1), (3, 100)]):
        gofish("--seed", seed, "--deal", 22, typed=EVERY_RANK * rounds)
        os.utime(max(state_folder().iterdir(), key=os.path.getmtime), (age, age))
    (state_folder() / "broken.json").write_text("{")
    out = gofish("--resume", typed="quit\n").out
    assert "seed 2." in out and "Skipping" in out
    assert len(list(state_folder().iterdir())) == 4


def test_save_replaces_only_a_finished_game(gofish):
    Path("game.json").write_bytes(RECORD)
    one_line(gofish("--save", "game.json"), 2, "unfinished")
    assert Path("game.json").read_bytes() == RECORD
    for seed in (1, 2):
        assert gofish(*SHORT_GAME, "--seed", seed, "--save", "done.json").status == 0
    out = gofish("replay", "done.json").out
    assert "seed 2." in out and "starts with" in out and "draws a card" not in out


@posix_only
def test_the_command_printed_on_leaving_works_when_pasted():
    script = Path(sys.executable).with_name("gofish")  # not on the PATH, as after `make play`
    options = {"capture_output": True, "text": True, "env": os.environ | {"PATH": os.defpath}}
    first = subprocess.run([script, "--seed", "4", "--save", "my game"], input="quit", **options)
    command = first.stdout.partition("Go on: ")[2]
    assert "seed 4." in subprocess.run(command, shell=True, cwd="/", input="quit", **options).stdout


def test_save_writes_before_the_first_move(gofish):
    for seed in (1, 2):
        assert "is saved" in gofish("--seed", seed, "--save", "game.json").out
    assert "seed 2." in gofish("--resume", "game.json").out


def test_resuming_into_another_file_keeps_the_first(gofish):
    gofish("--seed", 5, "--save", "old.json", typed=EVERY_RANK)
    old = Path("old.json").read_bytes()
    gofish("--resume", "old.json", "--save", "new/new.json", typed=EVERY_RANK)
    assert Path("old.json").read_bytes() == old
    assert len(Path("new/new.json").read_bytes()) > len(old)


def test_two_programs_on_one_file_both_keep_their_game():
    path = Path("game.json")
    path.write_bytes(RECORD)
    games = [save_file.load(path), save_file.load(path)]
    notices = []
    for choice, (match, file) in enumerate(games):
        match.game.step(match.game.legal_asks()[choice])
        notices.append(file.save(match))
    assert notices[0] is None and "Something else changed" in notices[1]
    for match, file in games:
        assert save_file.load(file.path)[0].game.history == match.game.history


def test_a_failure_to_save_is_said_once(gofish):
    Path("wall").touch()
    done = gofish(*SHORT_GAME, "--save", "wall/game.json")
    assert done.status == 0 and done.out.count("Cannot save") == 1
    assert "win" in done.out and "is saved" not in done.out


def test_a_failed_write_leaves_the_old_file_and_no_draft(monkeypatch):
    match, file = Match.start(CLASSIC, ["Ann", "cpu"]), SaveFile(Path("saves/game.json"))
    file.save(match)
    before = file.path.read_bytes()
    match.game.step(match.game.legal_asks()[0])

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in file.save(match)
    assert [path.read_bytes() for path in Path("saves").iterdir()] == [before]


@pytest.mark.sweep
@pytest.mark.parametrize("moves", [1, 9, 40])
def test_kill_9_loses_at_most_the_move_in_progress(gofish, moves):
    args = ["--players", ",".join(["cpu:easy"] * 8), "--ask", "card", "--save", "game.json"]
    with subprocess.Popen(
        [*GOFISH, *args, "--seed", "1"],
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONUNBUFFERED": "1"},
    ) as child:
        told = 0
        while told < moves:
            told += b" asks " in child.stdout.readline()
        time.sleep(moves / 10_000)
        child.kill()
        told += child.stdout.read().count(b" asks ")
    assert len(json.loads(Path("game.json").read_text())["moves"]) >= told
    assert gofish("--resume", "game.json").status == 0


def test_a_resumed_game_keeps_its_open_hands_and_its_pace(gofish):
    options = "--players Mum,Tom --open --pace slow --seed 1 --save game.json"
    gofish(*options.split(), typed="quit\n")
    assert "Tom's hand: " in gofish("--resume", "game.json", typed="5\nquit\n").out
    match = save_file.load(Path("game.json"))[0]
    assert match.moves and (match.rematch().is_open, str(match.rematch().pace)) == (True, "slow")


def test_replay_with_no_file_shows_the_last_finished_game(gofish):
    one_line(gofish("replay"), 1, "no finished game")
    gofish("--players", "cpu,cpu", "--rules", "standard", "--seed", 5)
    [file] = state_folder().glob("*.json")
    gofish("--players", "Ann,cpu", typed="quit\n")
    done = gofish("replay")
    assert done.out.startswith(gofish("replay", file).out) and "last finished game" in done.out
