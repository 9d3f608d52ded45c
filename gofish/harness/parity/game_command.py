"""Running a Go Fish program: giving it the seed, and telling a crash from the end of input."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from gofish.harness.compare.command import Command
from gofish.harness.compare.runs import Fault, Run
from gofish.harness.parity.sessions import INPUT_ENDED, Session
from gofish.harness.programs.build_folder import DEFAULT_SECONDS
from gofish.harness.programs.legacy import build_game
from gofish.harness.programs.sanitizers import SANITIZER_STATUS
from gofish.system.processes import Launch

SEED = "{seed}"
STOPPED_BY_SHIM = b"shim: still reading after the end of input\n"
MORE_INPUT = b"\n\nx\n2\n"  # something for any reader, even one that skips blank lines
PROMPTS = ((b"", b"instructions?"), (b"n\n", b"you ask me for:"), (b"\n", b"You ask me for:"))

_SANITIZER = re.compile(rb"^==\d+== ?ERROR: \w+Sanitizer", re.M)
_UNCAUGHT = re.compile(  # as Python, Java, Node, Rust, Go and C++ report an exception or a panic
    rb"(?m)^(Traceback \(most recent call last\)|Exception in thread |Node\.js v\d"
    rb"|thread '.*panicked at |panic: |terminate called after|libc\+\+abi: terminating)"
)


class Crash(Enum):
    """What shows that a run crashed."""

    SIGNAL = auto()
    SANITIZER = auto()
    EXCEPTION = auto()
    STATUS = auto()  # one that is neither 0 nor 1


def crash_of(run: Run) -> Crash | None:
    if run.status is None:
        return None
    if run.status == SANITIZER_STATUS or _SANITIZER.search(run.errors):
        return Crash.SANITIZER
    if run.status and _UNCAUGHT.search(run.errors):
        return Crash.EXCEPTION
    if run.status < 0:
        return Crash.SIGNAL
    return Crash.STATUS if run.status > INPUT_ENDED else None


@dataclass(frozen=True)
class GameCommand(Command[Session]):
    """A Go Fish program. It gets the seed in FISH_SEED, and in place of `{seed}` in `arguments`."""

    arguments: Sequence[str] = ()
    """The arguments that follow the launch's own argv."""

    @classmethod
    def fish_c(cls, seconds: float = DEFAULT_SECONDS) -> Self:
        return cls(Launch([os.fspath(build_game())], {}, seconds))

    def launch_for(self, case: Session, live: bool) -> Launch:
        arguments = [argument.replace(SEED, str(case.seed)) for argument in self.arguments]
        variables = {"FISH_SEED": str(case.seed)}
        if live:  # even on a terminal, a prompt with no newline would be held back
            variables |= {"FISH_LIVE": "1", "PYTHONUNBUFFERED": "1"}
        argv = [*self.launch.argv, *arguments]
        return self.launch.with_variables(variables)._replace(argv=argv)

    def has_crashed(self, run: Run) -> bool:
        return crash_of(run) is not None

    def examine(self, case: Session, run: Run) -> Run:
        if run.ending == INPUT_ENDED and not self._wanted_more_input(case, run):
            run = run._replace(fault=Fault.FAILURE)
        return super().examine(case, run)

    def hidden_prompt(self) -> str | None:
        """A prompt that a person at a terminal would wait for in vain, if there is one."""
        prompt = self.launch_for(Session(b"", seed=1), live=False).first_unseen(PROMPTS)
        return prompt.decode() if prompt else None

    def _wanted_more_input(self, session: Session, run: Run) -> bool:
        """Whether status 1 meant that the input ran out. If so, more input changes the run."""
        if run.errors.endswith(STOPPED_BY_SHIM):
            return True
        again = self.run(session.with_input(session.typed + MORE_INPUT))
        return (again.output, again.ending) != (run.output, run.ending)
