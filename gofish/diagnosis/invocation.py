"""How a check was started, and the commands that a report offers to be pasted."""

import shlex
from collections.abc import Sequence
from typing import NamedTuple

from gofish.parity.compare import Role
from gofish.parity.sessions import Session
from gofish.parity.transcript import session_text
from gofish.system.compiler import IS_INSTALLED


class Invocation(NamedTuple):
    """The words that start gofish, and the options as the user gave them."""

    program: str
    reference: str | None = None
    candidate: str | None = None
    timeout: int | None = None
    is_variant: bool = False
    grade_options: Sequence[str] | None = None
    """If these are given, the candidate is a hand-in that only `gofish grade` can build."""

    def command_of(self, role: Role) -> str | None:
        return self.reference if role == Role.REFERENCE else self.candidate

    def replay(self, session: Session) -> str:
        options = {"--reference": self.reference, "--timeout": self.timeout}
        words = [word for flag, value in options.items() if value for word in (flag, str(value))]
        if self.grade_options is not None:
            words = ["grade", self.candidate or "", *words, *self.grade_options]
        else:
            words = ["parity", *words]
            if self.candidate:
                words += ["--candidate", self.candidate]
            if self.is_variant:
                words.append("--variant")
        return f"{self.program} {shlex.join([*words, '--replay', session_text(session)])}"

    def keep_as_golden(self, session: Session) -> str:
        words = ["golden", "my-case", "--about", "What it shows.", "--session"]
        words.append(session_text(session))
        if IS_INSTALLED:
            words += ["--goldens", "golden"]
        return f"{self.program} {shlex.join(words)}"
