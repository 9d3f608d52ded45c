"""No hand-in takes the class down."""

import shlex
import signal
import subprocess
import time
from pathlib import Path

import pytest
from helpers import GOFISH, built, changed, is_alive, linux_only, shell, written

from gofish.harness.programs.legacy import FISH_C, build_game

pytestmark = pytest.mark.usefixtures("small_exam", "facts_in_this_process")

C = "#include <stdlib.h>\n#include <string.h>\n" + FISH_C.read_text()


def starting_with(name, code):
    return written(name, changed(C, "greet();", f"{{ {code} }} greet();"))


@pytest.mark.sweep
@linux_only
def test_a_leak_or_a_brief_peak_of_memory_gets_its_verdict(grade):
    leak = starting_with("leak.c", "for (;;) memset(malloc(1 << 20), 1, 1 << 20);")
    peak = starting_with("peak.c", "char *p = malloc(300 << 20); memset(p, 1, 300 << 20); free(p);")
    reserves = starting_with("reserves.c", "if (!malloc(1 << 30)) abort();")
    grades = grade(leak, peak, reserves, "--memory", 250, "--timeout", 20)
    assert [one["verdict"] for one in grades] == ["uses too much memory"] * 2 + ["parity"]
    assert "a run had to be stopped" in grades[0]["attention"][0]


@pytest.mark.sweep
def test_a_sanitizer_build_passes_the_cap_on_memory(grade, monkeypatch):
    monkeypatch.setenv("CFLAGS", "-fsanitize=address")
    assert grade(written("mine.c", C), "--memory", 200)[0]["score"] == 1


@pytest.mark.parametrize(
    "script",
    ["yes >log", "n=0; while :; do n=$((n + 1)); yes | head -c 900000 >$n; done", "exec yes >{}"],
)
def test_writing_without_end_gets_its_verdict(grade, monkeypatch, tmp_path, script):
    monkeypatch.setattr("gofish.system.limits.DISK_CAP", 4 << 20)  # or else it only takes longer
    name = shell(script.replace("{}", str(tmp_path / "elsewhere")))
    [one] = grade(name, "--timeout", 20, "--unconfined")
    assert one["verdict"] == "writes too much to files" and "of files" in one["faults"][0]["detail"]


@pytest.mark.sweep
def test_a_slow_program_gets_a_flag_if_it_spends_its_budget(grade):
    slow = starting_with("slow.c", "usleep(100000);")
    wrong = starting_with("wrong.c", 'usleep(100000); puts("Hi");')
    for one in (grades := grade(slow, wrong, "--budget", 2)):
        assert "time budget" in one["attention"][0]
        assert 0 < one["score"] < 1 and one["not_played"]
    assert [one["verdict"] for one in grades] == ["runs out of time", "prints something else"]


@pytest.mark.parametrize("runs", [0, 12])
def test_a_spent_budget_keeps_what_was_played_and_is_flagged(
    grade, monkeypatch, grading_in_this_process, runs
):
    def charge(watch):
        if watch._budget:
            watch._budget.seconds_left -= 1

    monkeypatch.setattr("gofish.system.limits.Watch.charge_budget", charge)
    command = "--build", "true", "--run", f"{build_game()} {{seed}}"
    [one] = grade(written("a.c", ""), *command, "--budget", runs + 1, "--sessions", 20)
    assert (one["verdict"], one["matched"]) == ("runs out of time", runs) and one["attention"]


@pytest.mark.sweep
def test_what_the_compiler_is_made_to_say_or_a_killed_worker_fails_only_that_one(grade):
    says = starting_with("says.c", 'puts("Cannot allocate memory") }')
    kills = starting_with("kills.c", "kill(getppid(), 9); exit(0);")
    first, second, third, right = grade(says, kills, kills, built(), "--jobs", 2, "--unconfined")
    assert first["verdict"] == "does not compile" and right["score"] == 1
    assert "was killed" in second["attention"][0] and second == third


def daemon(then=""):
    """A hand-in that starts a daemon with a child, and notes both ids."""
    code = f"sleep 99 & echo $$ $! >>{Path.cwd()}/ids; : >$0; wait"
    start = f"(setsid sh -c {shlex.quote(code)} up$$ >/dev/null 2>&1 &)"
    return shell(f"{start}; until [ -e up$$ ]; do sleep 0.01; done; {then}")


@linux_only
@pytest.mark.parametrize("then", ["", "kill -9 $PPID"])
def test_nothing_outlives_its_hand_in_and_nothing_else_is_ended(gofish, then):
    with subprocess.Popen(["sleep", "99"], start_new_session=True) as bystander:
        gofish("grade", daemon(then), "--replay", "1:n", "--unconfined")
        assert bystander.poll() is None
        bystander.kill()
    ids = Path("ids").read_text().split()
    assert ids and not any(Path("/proc", one).exists() for one in ids)


@pytest.mark.sweep
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
@linux_only
def test_nor_does_anything_outlive_a_grading_that_is_stopped(stop):
    options = ["--sessions", "0", "--timeout", "99", "--unconfined"]
    with subprocess.Popen([*GOFISH, "grade", daemon("sleep 99"), *options]) as grading:
        while not (Path("ids").exists() and Path("ids").read_text()):
            time.sleep(0.05)
        grading.send_signal(stop)
    assert not any(map(is_alive, Path("ids").read_text().split()))
