"""Running any command on a session, under caps on time and output."""

import os
import re
import shlex
import signal
import sys
from collections.abc import Sequence
from typing import NamedTuple, Self

from gofish.errors import HarnessError
from gofish.parity.sessions import Ending, Run, Session
from gofish.system.compiler import build_game, build_preload
from gofish.system.processes import OUTPUT_CAP, Launch

TIME_CAP = 3
FLOODED = f"stopped after {OUTPUT_CAP // 1024} KiB"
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
        words = [word.replace(SEED, str(session.seed)) for word in self.words]
        environment = dict(self.environment) | {b"FISH_SEED": b"%d" % session.seed}
        done = Launch(words, environment, self.seconds).run(session.typed, end_input)
        if done.status is not None:
            return Run(done.output, *_ending(done.status, done.errors))
        if done.has_flooded:
            return Run(done.output, Ending.FLOOD, FLOODED, was_busy=True)
        return Run(done.output, Ending.HANG, f"stopped after {self.seconds:g} s", done.was_busy)

    def diagnose(self, session: Session, run: Run) -> Run:
        """Rename a hang or a flood that only the end of input sets off."""
        if run.was_busy and not self.run(session, end_input=False).was_busy:
            return run._replace(ending=Ending.SPIN)
        return run


def _ending(status: int, errors: bytes) -> tuple[Ending, str]:
    if status in (0, 1) and not _UNCAUGHT.search(errors):
        return (Ending.INPUT_ENDED if status else Ending.GAME_OVER), f"exit status {status}"
    cause = f"signal {-status}, {signal.strsignal(-status)}" if status < 0 else f"status {status}"
    last_words = errors.decode(errors="replace").strip().rpartition("\n")[2]
    return Ending.CRASH, f"{cause}: {last_words:.200}".removesuffix(": ")


def _preloading() -> dict[bytes, bytes]:
    if not sys.platform.startswith("linux"):
        raise HarnessError(f"only Linux can preload the shim, so put {SEED} in the command")
    shim = bytes(build_preload())
    if re.search(rb"[ :]", shim):
        raise HarnessError("the loader splits paths at a space or colon; move XDG_CACHE_HOME")
    # The second setting lets a program built with AddressSanitizer accept the first.
    return {b"LD_PRELOAD": shim, b"ASAN_OPTIONS": b"verify_asan_link_order=0"}
