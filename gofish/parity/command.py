"""Running any command on a session, under caps on time and output."""

import os
import re
import selectors
import shlex
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from select import PIPE_BUF
from typing import NamedTuple, Self

from gofish.errors import HarnessError
from gofish.parity.sessions import Ending, Run, Session
from gofish.system.compiler import build_game, build_preload
from gofish.system.signals import OutOfTime, stops_postponed, time_limit

TIME_CAP = 3
OUTPUT_CAP = 1024 * 1024
FLOODED = f"stopped after {OUTPUT_CAP // 1024} KiB"
POLL_SECONDS = 0.05
READ_SIZE = 65536
SEED = "{seed}"

# Python and Java exit with status 1 on an uncaught exception, as the game does at end of input.
_UNCAUGHT = re.compile(rb"^(Traceback \(most recent call last\)|Exception in thread )", re.M)


class Command(NamedTuple):
    """A program outside this process. Its seed goes in for `{seed}`, and in FISH_SEED."""

    words: Sequence[str]
    seconds: float = TIME_CAP
    environment: tuple[tuple[bytes, bytes], ...] = ()

    @classmethod
    def legacy(cls, seconds: float = TIME_CAP) -> Self:
        return cls([str(build_game())], seconds)

    @classmethod
    def parse(cls, line: str, seconds: float = TIME_CAP) -> Self:
        """A user's command line. Without `{seed}`, the shim is preloaded to seed it."""
        try:
            words = shlex.split(line)
        except ValueError as error:
            raise HarnessError(f"cannot split {line!r} into words: {error}") from None
        if not words:
            raise HarnessError("the command is empty")
        environment = {**os.environb, **({} if SEED in line else _preloading())}
        return cls(words, seconds, tuple(environment.items()))

    def run(self, session: Session, end_input: bool = True) -> Run:
        """Play a session. Whatever happens, the program's whole process group is killed."""
        output, errors = bytearray(), bytearray()
        with ExitStack() as tidy:
            with stops_postponed():
                process = tidy.enter_context(self._start(session.seed))
                tidy.callback(_kill_group, process.pid)
            try:
                with time_limit(self.seconds):
                    _exchange(process, session.typed, end_input, output, errors)
                    was_busy = len(output) + len(errors) > OUTPUT_CAP
                    end = (Ending.FLOOD, FLOODED) if was_busy else _ending(process.wait(), errors)
            except OutOfTime:
                was_busy = _is_computing(process.pid)
                end = Ending.HANG, f"stopped after {self.seconds:g} s"
            _kill_group(process.pid)  # here too, in case a stop strikes as the tidying begins
        return Run(bytes(output), *end, was_busy)

    def diagnose(self, session: Session, run: Run) -> Run:
        """Rename a hang or a flood that only the end of input sets off."""
        if run.was_busy and not self.run(session, end_input=False).was_busy:
            return run._replace(ending=Ending.SPIN)
        return run

    def _start(self, seed: int) -> "subprocess.Popen[bytes]":
        try:
            return subprocess.Popen(
                [word.replace(SEED, str(seed)) for word in self.words],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=dict(self.environment) | {b"FISH_SEED": b"%d" % seed},
                start_new_session=True,
            )
        except OSError as error:
            name = self.words[0]
            tip = f"; try ./{name}" if os.sep not in name and Path(name).is_file() else ""
            raise HarnessError(f"cannot run {name}: {error.strerror}{tip}") from None


def _exchange(
    process: "subprocess.Popen[bytes]",
    typed: bytes,
    end_input: bool,
    output: bytearray,
    errors: bytearray,
) -> None:
    """Feed the program and collect what it prints, until it is done or over the cap."""
    assert process.stdin and process.stdout and process.stderr
    with selectors.PollSelector() as pipes:
        pipes.register(process.stdin, selectors.EVENT_WRITE)
        pipes.register(process.stdout, selectors.EVENT_READ, output)
        pipes.register(process.stderr, selectors.EVENT_READ, errors)
        while pipes.get_map() and len(output) + len(errors) <= OUTPUT_CAP:
            has_exited = process.poll() is not None
            ready = pipes.select(POLL_SECONDS)
            if has_exited and not ready:
                return  # only a child that it left behind holds the pipes open
            for pipe, _ in ready:
                if pipe.data is None:
                    typed = _feed(pipe.fd, typed)
                    if not typed:
                        pipes.unregister(pipe.fileobj)
                        if end_input:
                            process.stdin.close()
                elif piece := os.read(pipe.fd, READ_SIZE):
                    pipe.data.extend(piece)
                else:
                    pipes.unregister(pipe.fileobj)


def _feed(pipe: int, typed: bytes) -> bytes:
    """Write what fits without waiting, and return the rest."""
    try:
        return typed[os.write(pipe, typed[:PIPE_BUF]) :]
    except BrokenPipeError:
        return b""


def _ending(status: int, errors: bytearray) -> tuple[Ending, str]:
    if status in (0, 1) and not _UNCAUGHT.search(errors):
        return (Ending.INPUT_ENDED if status else Ending.GAME_OVER), f"exit status {status}"
    cause = f"signal {-status}, {signal.strsignal(-status)}" if status < 0 else f"status {status}"
    last_words = errors.decode(errors="replace").strip().rpartition("\n")[2]
    return Ending.CRASH, f"{cause}: {last_words:.200}".removesuffix(": ")


def _kill_group(group: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)


def _is_computing(group: int) -> bool:
    """Whether any process of the group is running, not waiting. Only Linux tells."""
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, ValueError):
            state, _, its_group = (path / "stat").read_bytes().rpartition(b")")[2].split()[:3]
            if state == b"R" and int(its_group) == group:
                return True
    return False


def _preloading() -> dict[bytes, bytes]:
    if not sys.platform.startswith("linux"):
        raise HarnessError(f"only Linux can preload the shim, so put {SEED} in the command")
    shim = bytes(build_preload())
    if re.search(rb"[ :]", shim):
        raise HarnessError("the loader splits paths at a space or colon; move XDG_CACHE_HOME")
    # The second setting lets a program built with AddressSanitizer accept the first.
    return {b"LD_PRELOAD": shim, b"ASAN_OPTIONS": b"verify_asan_link_order=0"}
