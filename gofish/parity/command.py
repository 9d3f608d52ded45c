"""Playing a session to any command, and telling how it ended."""

import os
import re
import shlex
import shutil
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

from gofish.errors import HarnessError
from gofish.parity.sessions import Ending, Run, Session
from gofish.system.compiler import build_game, build_preload
from gofish.system.processes import OUTPUT_CAP, Launch

TIME_CAP = 3
FLOODED = f"stopped after {OUTPUT_CAP // 1024} KiB"
UNCAUGHT = "an uncaught exception"
SEED = "{seed}"
SANITIZER_STATUS = 86  # in place of 1, which is also how a game meets the end of input
MORE_INPUT = b"\n\nx\n2\n"  # something for any reader, even one that skips blank lines
PROMPTS = ((b"", b"instructions?"), (b"n\n", b"you ask me for:"), (b"\n", b"You ask me for:"))

_SANITIZER = re.compile(rb"^==\d+== ?ERROR: \w+Sanitizer", re.M)
# Python, Java and Node exit with status 1 on an uncaught exception.
_STACK_TRACE = re.compile(
    rb"^(Traceback \(most recent call last\)|Exception in thread |Node\.js v\d)", re.M
)


class Command(NamedTuple):
    """A program outside this process. Its seed goes in for `{seed}`, and in FISH_SEED."""

    words: Sequence[str]
    seconds: float = TIME_CAP
    environment: tuple[tuple[bytes, bytes], ...] = ()
    folder: Path | None = None

    @classmethod
    def legacy(cls, seconds: float = TIME_CAP) -> Self:
        return cls([str(build_game())], seconds)

    @classmethod
    def parse(cls, line: str, seconds: float = TIME_CAP) -> Self:
        """A user's command line. Without `{seed}`, the shim is preloaded to seed it."""
        return cls(split(line), seconds, users_environment(with_shim=SEED not in line))

    def run(self, session: Session, end_input: bool = True, live: bool = False) -> Run:
        done = self._launch(session.seed, live).run(session.typed, end_input, live)
        if done.status is not None:
            ending, detail = _ending(done.status, done.errors)
        elif done.has_flooded:
            ending, detail = Ending.FLOOD, FLOODED
        else:
            ending, detail = Ending.HANG, f"stopped after {self.seconds:g} s"
        return Run(done.output, ending, detail, done.was_busy, done.errors)

    def diagnose(self, session: Session, run: Run) -> Run:
        """A faulty run with its truest ending, and any output that died in a buffer.

        Status 1 is no end of input if more input changes nothing. A hang or a flood is only a
        spin if the program waits quietly while its input is held open.
        """
        if run.ending == Ending.INPUT_ENDED:
            again = self.run(session._replace(typed=session.typed + MORE_INPUT))
            if again[:2] == run[:2]:
                detail = "exit status 1, not for the end of input"
                return run._replace(ending=Ending.FAILURE, detail=detail)
        if run.is_sound:
            return run
        again = self.run(session, end_input=not run.was_busy, live=True)
        if again.output.startswith(run.output) and run.ending != Ending.FLOOD:
            run = run._replace(output=again.output)
        is_spin = run.was_busy and again.ending == Ending.HANG and not again.was_busy
        return run._replace(ending=Ending.SPIN) if is_spin else run

    def hidden_prompt(self) -> str | None:
        """A prompt that a person at a terminal would wait for in vain, if there is one."""
        prompt = self._launch(seed=1).first_unseen(PROMPTS)
        return prompt.decode() if prompt else None

    def _launch(self, seed: int, live: bool = False) -> Launch:
        environment = dict(self.environment) | {b"FISH_SEED": b"%d" % seed}
        words = [word.replace(SEED, str(seed)) for word in self.words]
        if live:  # even on a terminal, C would hold back a prompt
            environment |= {b"FISH_LIVE": b"1", b"PYTHONUNBUFFERED": b"1"}
            words = [stdbuf, "-o0", *words] if (stdbuf := shutil.which("stdbuf")) else words
        return Launch(words, environment, self.seconds, self.folder)


def split(line: str) -> list[str]:
    try:
        words = shlex.split(line)
    except ValueError as error:
        raise HarnessError(f"cannot split {line!r} into words: {error}") from None
    if not words:
        raise HarnessError("the command is empty")
    return [os.path.expanduser(word) for word in words]  # noqa: PTH111 (most are no paths)


def users_environment(with_shim: bool) -> tuple[tuple[bytes, bytes], ...]:
    """Our settings go in front of the user's own, so that those are kept and have the last word."""
    # The first lets a program built with AddressSanitizer accept a preloaded library.
    ours = {b"ASAN_OPTIONS": b"verify_asan_link_order=0:exitcode=%d" % SANITIZER_STATUS}
    ours[b"UBSAN_OPTIONS"] = b"exitcode=%d" % SANITIZER_STATUS
    if with_shim:
        ours[b"LD_PRELOAD"] = _shim()
    environment = dict(os.environb)
    for name, value in ours.items():
        environment[name] = b":".join(filter(None, (value, environment.get(name))))
    return tuple(environment.items())


def _shim() -> bytes:
    if not sys.platform.startswith("linux"):
        raise HarnessError(f"only Linux can preload the shim, so put {SEED} in the command")
    shim = bytes(build_preload())
    if re.search(rb"[ :]", shim):
        raise HarnessError("the loader splits paths at a space or colon; move XDG_CACHE_HOME")
    return shim


def _ending(status: int, errors: bytes) -> tuple[Ending, str]:
    if status == SANITIZER_STATUS or _SANITIZER.search(errors):
        return Ending.CRASH, "stopped by a sanitizer"
    if status < 0:
        return Ending.CRASH, f"signal {-status}, {signal.strsignal(-status)}"
    if status == 1 and _STACK_TRACE.search(errors):
        return Ending.CRASH, UNCAUGHT
    endings = {0: Ending.GAME_OVER, 1: Ending.INPUT_ENDED}
    return endings.get(status, Ending.CRASH), f"exit status {status}"
