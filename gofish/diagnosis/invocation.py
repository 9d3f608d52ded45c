"""How a check was started, and the commands that a report offers to be pasted.

A command stays a list of words until it is printed.
"""

import shlex
from collections.abc import Sequence
from typing import NamedTuple

from gofish.compare.pair import Role
from gofish.parity.sessions import Session
from gofish.parity.transcript import session_text
from gofish.programs.workshop import DEFAULT_SECONDS
from gofish.system.folders import IS_INSTALLED


class Invocation(NamedTuple):
    """The check as the user gave it."""

    words: Sequence[str] = ("parity",)
    """The command and those of its options that a replay needs too."""
    reference: str | None = None
    candidate: str | None = None
    seconds: float = DEFAULT_SECONDS
    is_variant: bool = False
    is_compiled: bool = False
    """Whether the candidate is C or C++ that was built here."""

    def name_of(self, role: Role) -> str | None:
        return self.reference if role == Role.REFERENCE else self.candidate

    def replay(self, session: Session) -> list[str]:
        return [*self.words, "--replay", session_text(session)]


def keep_as_golden(session: Session) -> list[str]:
    words = ["golden", "my-case", "--about", "What it shows.", "--session", session_text(session)]
    return [*words, "--goldens", "golden"] if IS_INSTALLED else words


def pasted(gofish: str, words: Sequence[str] | None) -> str | None:
    return f"{gofish} {shlex.join(words)}" if words else None
