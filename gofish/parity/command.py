"""Playing a session to any command, and telling how it ended."""

import os
import re
import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

from gofish.errors import HarnessError
from gofish.parity.sessions import Crash, Ending, Run, Session
from gofish.system.compiler import CAN_PRELOAD, build_game, build_preload
from gofish.system.limits import Budget, Limit
from gofish.system.processes import Finished, Launch

TIME_CAP = 3
SEED = "{seed}"
SANITIZER_STATUS = 86  # in place of 1, which is also how a game meets the end of input
STOPPED_BY_SHIM = b"shim: still reading after the end of input\n"
MORE_INPUT = b"\n\nx\n2\n"  # something for any reader, even one that skips blank lines
PROMPTS = ((b"", b"instructions?"), (b"n\n", b"you ask me for:"), (b"\n", b"You ask me for:"))
STOPPED_AS = {
    Limit.TIME: Ending.HANG,
    Limit.OUTPUT: Ending.FLOOD,
    Limit.DISK: Ending.FLOOD,
    Limit.MEMORY: Ending.MEMORY,
}

_SANITIZER = re.compile(rb"^==\d+== ?ERROR: \w+Sanitizer", re.M)
_UNCAUGHT = re.compile(  # as Python, Java, Node, Rust and Go report an exception or a panic
    rb"(?m)^(Traceback \(most recent call last\)|Exception in thread |Node\.js v\d"
    rb"|thread '.*panicked at |panic: )"
)


class Command(NamedTuple):
    """A program outside this process. Its seed goes in for `{seed}`, and in FISH_SEED."""

    words: Sequence[str]
    seconds: float = TIME_CAP
    environment: tuple[tuple[bytes, bytes], ...] = ()
    folder: Path | None = None
    megabytes: int | None = None
    budget: Budget | None = None

    @classmethod
    def legacy(cls, seconds: float = TIME_CAP) -> Self:
        return cls([str(build_game())], seconds)

    @classmethod
    def parse(cls, line: str, seconds: float = TIME_CAP) -> Self:
        """A user's command line. Without `{seed}`, the shim is preloaded to seed it."""
        return cls(split(line), seconds, users_environment(with_shim=SEED not in line))

    @property
    def takes_seed(self) -> bool:
        return any(SEED in word for word in self.words)

    def run(self, session: Session, end_input: bool = True, live: bool = False) -> Run:
        """With `live`, its output goes to a terminal and is not held back in a buffer."""
        done = self._launch(session.seed, live).run(session.typed, end_input, live)
        crash = _crash(done)
        if crash:
            ending = Ending.CRASH
        elif done.limit:
            ending = STOPPED_AS[done.limit]
        else:
            ending = Ending.GAME_OVER if done.status == 0 else Ending.INPUT_ENDED
        return Run(done.output, ending, done.errors, done.status, crash, done.limit, done.was_busy)

    def examine(self, session: Session, run: Run) -> Run:
        """Run it again, to find its exact ending and any output that was lost in a buffer."""
        if run.ending == Ending.INPUT_ENDED and not self._wanted_more_input(session, run):
            run = run._replace(ending=Ending.FAILURE)
        if run.ended_normally:
            return run
        # A program that was busy gets its input held open this time. If it then waits quietly,
        # it was the end of the input that kept it busy.
        may_spin = run.was_busy and run.limit in (Limit.TIME, Limit.OUTPUT)
        sooner = self._replace(seconds=self.seconds / 3) if run.was_busy else self
        again = sooner.run(session, end_input=not may_spin, live=True)
        if run.ending != Ending.FLOOD and again.output.startswith(run.output):
            run = run._replace(output=again.output)
        if may_spin and again.ending == Ending.HANG and not again.was_busy:
            run = run._replace(ending=Ending.SPIN)
        return run

    def hidden_prompt(self) -> str | None:
        """A prompt that a person at a terminal would wait for in vain, if there is one."""
        prompt = self._launch(seed=1).first_unseen(PROMPTS)
        return prompt.decode() if prompt else None

    def _wanted_more_input(self, session: Session, run: Run) -> bool:
        """Status 1 should mean that the input ran out. Then more input would change the run."""
        if run.errors.endswith(STOPPED_BY_SHIM):
            return True
        again = self.run(session._replace(typed=session.typed + MORE_INPUT))
        return (again.output, again.ending) != (run.output, run.ending)

    def _launch(self, seed: int, live: bool = False) -> Launch:
        environment = dict(self.environment) | {b"FISH_SEED": b"%d" % seed}
        words = [word.replace(SEED, str(seed)) for word in self.words]
        if live:  # even on a terminal, C would hold back a prompt
            environment |= {b"FISH_LIVE": b"1", b"PYTHONUNBUFFERED": b"1"}
            if stdbuf := shutil.which("stdbuf"):
                words = [stdbuf, "-o0", *words]
        return Launch(words, environment, self.seconds, self.folder, self.megabytes, self.budget)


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
        ours |= _preloading()
    environment = dict(os.environb)
    for name, value in ours.items():
        environment[name] = b":".join(filter(None, (value, environment.get(name))))
    return tuple(environment.items())


def _preloading() -> dict[bytes, bytes]:
    if not CAN_PRELOAD:
        raise HarnessError(
            "only Linux can seed a ready-made program from outside:"
            f" give its source code, or put {SEED} in the command"
        )
    shim = build_preload()
    if re.search("[:;]", str(shim.parent)):
        raise HarnessError(f"the loader cannot use {shim.parent}; move it with XDG_CACHE_HOME")
    if " " not in str(shim):
        return {b"LD_PRELOAD": bytes(shim)}
    # LD_PRELOAD is split at spaces. Searching a folder is not, but slows every start.
    return {b"LD_PRELOAD": os.fsencode(shim.name), b"LD_LIBRARY_PATH": bytes(shim.parent)}


def _crash(done: Finished) -> Crash | None:
    if done.status is None:
        return None
    if done.status == SANITIZER_STATUS or _SANITIZER.search(done.errors):
        return Crash.SANITIZER
    if done.status < 0:
        return Crash.SIGNAL
    if done.status > 0 and _UNCAUGHT.search(done.errors):
        return Crash.EXCEPTION
    return Crash.STATUS if done.status > 1 else None
