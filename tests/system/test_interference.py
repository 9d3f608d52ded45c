"""Nothing but the program decides a verdict: not a pause, a signal, or a machine in trouble."""

import os
import signal
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

import pytest
from helpers import GOFISH, is_alive, linux_only, shell

from gofish.harness.compare.command import Command
from gofish.harness.compare.runs import Case, Fault
from gofish.harness.programs.legacy import build_game
from gofish.system import limits, process_tree, processes
from gofish.system.processes import Launch
from gofish.system.signals import stop_signals

SPINNER = shell("echo $$ >>pids; while :; do :; done")
DAWDLER = """
import os, time, gofish.arena.bots
gofish.arena.bots.MOVE_SECONDS = 1
class Bot:
    def choose(self, view):
        if not os.path.exists("pids"):
            open("pids", "w").close()
            time.sleep(0.3)
        return view.legal_asks[0]
"""


def as_a_job():
    """A process group of its own that hears every signal, as a shell's foreground job does."""
    os.setpgid(0, 0)
    for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP, signal.SIGTSTP):
        signal.signal(number, signal.SIG_DFL)


def start(*command):
    """Start a command, and wait until it has made the file `pids`."""
    pipe = subprocess.PIPE
    child = subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, preexec_fn=as_a_job)
    while not Path("pids").exists():
        assert child.poll() is None, child.communicate()
        time.sleep(0.01)
    return child


def after_python(setup):
    return [sys.executable, "-c", f"import sys, gofish.cli; {setup}; sys.exit(gofish.cli.main())"]


def pause(child, number=signal.SIGSTOP):
    os.killpg(child.pid, number)
    time.sleep(1.3)
    os.killpg(child.pid, signal.SIGCONT)
    return child.communicate()


@pytest.mark.sweep
@pytest.mark.parametrize("number", [signal.SIGTSTP, signal.SIGSTOP])
def test_a_pause_is_no_hang(number):
    slow = shell(f"touch pids; sleep 0.3; exec {build_game()}")
    child = start(*GOFISH, "parity", "--candidate", slow, "--timeout", "1", "--replay", "1:n")
    assert "No difference" in pause(child, number)[0]


def test_a_deadline_counts_steady_time_but_not_a_long_gap(monkeypatch):
    monkeypatch.setattr(process_tree, "seconds_without_a_core", lambda process: 0)
    times = iter([0, 0.05, 3600, 3600.05, 3600.1, 3600.15])
    deadline = limits.Deadline(0.28, process=0, clock=lambda: next(times))
    assert [deadline.has_passed() for _ in range(5)] == [False] * 4 + [True]


@pytest.mark.parametrize(("waited", "limit"), [(0, 1), (2, 3), (1000, 11)])
def test_a_deadline_excuses_waiting_for_a_core_up_to_ten_times_over(monkeypatch, waited, limit):
    monkeypatch.setattr(process_tree, "seconds_without_a_core", lambda process: waited)
    clock = count(step=1 / 16)
    deadline = limits.Deadline(1, process=0, clock=lambda: next(clock))
    assert next(ticks for ticks in count(1) if deadline.has_passed()) == 16 * limit


@pytest.mark.sweep
def test_a_pause_blames_no_bot():
    Path("dawdler.py").write_text(DAWDLER)
    child = start(*GOFISH, "arena", "dawdler:Bot", "pro", "--games", "2")
    assert (pause(child)[1], child.returncode) == ("", 0)


@pytest.mark.sweep
@linux_only
def test_waiting_for_a_busy_core_is_no_hang():
    core = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
    hogs = [subprocess.Popen([*core, "sh", "-c", "while :; do :; done"]) for _ in range(6)]
    work = "import time\nwhile time.process_time() < 0.15: pass"
    try:
        command = Command(Launch([*core, sys.executable, "-S", "-c", work], os.environ, 0.5))
        assert command.run(Case(b"")).ending == 0
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()


def test_a_flood_that_has_to_wait_for_a_slow_harness_is_no_spin(monkeypatch):
    command, session = Command(Launch(["yes"], os.environ, 0.5)), Case(b"")
    flood, read = command.run(session), processes._read
    monkeypatch.setattr(processes, "_read", lambda pipe: time.sleep(0.1) or read(pipe))
    assert command.examine(session, flood).ending == Fault.FLOOD


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "send"),
    [
        *((name, os.killpg) for name in ("INT", "HUP", "QUIT", "TERM", "USR1")),
        pytest.param("RTMIN", os.killpg, marks=linux_only),
        *((name, os.kill) for name in ("INT", "TERM", "ALRM", "KILL")),
    ],
)
def test_no_signal_leaves_a_program_running(name, send):
    child = start(*GOFISH, "parity", "--timeout", "60", "--candidate", SPINNER)
    send(child.pid, getattr(signal, f"SIG{name}"))
    assert child.communicate()[1].strip() == ""
    assert child.returncode == (-9 if name == "KILL" else 130)
    assert not any(map(is_alive, Path("pids").read_text().split()))


@linux_only
def test_a_child_in_a_group_of_its_own_is_stopped_too():
    script = "timeout 60 sh -c 'echo $$ >pids; exec sleep 60'; true"
    assert Command(Launch(["sh", "-c", script], os.environ, 0.2)).run(Case(b"")).fault == Fault.HANG
    assert not is_alive(Path("pids").read_text().strip())


@pytest.mark.sweep
@pytest.mark.parametrize("method", ["fork", "forkserver", "spawn"])
@pytest.mark.parametrize("delay", [0.02, 0.1])
def test_ctrl_c_while_workers_start_prints_no_traceback(method, delay):
    setup = (
        f"import gofish.system.workers as w; w.START_METHOD = {method!r};"
        "start = w.Worker.__init__;"
        "w.Worker.__init__ = lambda *args: (open('pids', 'w').close(), start(*args))[1]"
    )
    child = start(*after_python(setup), "arena", "pro", "pro", "--games=1000000", "--jobs=4")
    time.sleep(delay)
    os.killpg(child.pid, signal.SIGINT)
    assert (child.communicate()[1].strip(), child.returncode) == ("", 130)


@pytest.mark.sweep
@linux_only
def test_idle_processes_do_not_delay_a_verdict():
    crowd = ["sh", "-c", "for n in $(seq 1500); do sleep 100 & done; echo; wait"]
    with subprocess.Popen(crowd, stdout=subprocess.PIPE, start_new_session=True) as others:
        try:
            others.stdout.readline()
            counting = (
                "sys.addaudithook(lambda event, args: event in ('open', 'os.scandir', 'os.listdir')"
                " and str(args[0]).startswith('/proc') and print(args[0], file=sys.stderr))"
            )
            check = ["parity", "--replay", "1:n", "--timeout", "1", "--candidate", SPINNER]
            done = subprocess.run(
                [*after_python(counting), *check], capture_output=True, text=True, timeout=30
            )
        finally:
            os.killpg(others.pid, signal.SIGKILL)
    assert "the candidate hangs" in done.stdout
    assert 0 < len(done.stderr.split()) < 1500 and "/proc" not in done.stderr.split()


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b""),
        lambda path: os.truncate(path, 4096),
        lambda path: path.chmod(0o600),
    ],
    ids=["emptied", "cut short", "not executable"],
)
@pytest.mark.sweep
def test_a_damaged_cache_is_built_again(monkeypatch, damage):
    monkeypatch.setenv("XDG_CACHE_HOME", str(Path("cache").absolute()))
    size = build_game().stat().st_size
    for path in Path("cache/gofish").iterdir():
        damage(path)
    assert build_game().stat().st_size == size and os.access(build_game(), os.X_OK)


def test_a_stop_that_is_postponed_takes_effect_afterwards():
    steps = []
    with pytest.raises(KeyboardInterrupt), stop_signals.as_interrupts(), stop_signals.postponed():
        signal.raise_signal(signal.SIGTERM)
        steps.append("finished")
    assert steps == ["finished"]
