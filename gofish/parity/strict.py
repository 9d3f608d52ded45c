"""A checked build of the candidate, which finds undefined behaviour and the line of a crash."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from gofish.compare.pair import Program
from gofish.compare.runs import Fault, Run
from gofish.parity.command import GameCommand
from gofish.parity.seeding import GameProgram
from gofish.parity.sessions import Session
from gofish.programs import checks
from gofish.programs.compiler import CompileError
from gofish.system.limits import OutOfBudgetError

SLOWER = 4  # times the limits of a plain build
NOT_COMPILED = "--strict checks only C and C++ that is given as source code, so it checked nothing."
NO_SANITIZERS = "This compiler has no working sanitizers, so --strict could check only a little."
PLAYS_DIFFERENTLY = (
    "It plays differently when its unset variables are filled with junk. Look for a variable or a"
    " member that is read before it is given a value."
)


class Soundness(NamedTuple):
    """What --strict found. A program is `unsound` if it works only by luck."""

    unsound: checks.Slips
    warnings: Sequence[str] = ()
    """What could not be checked."""
    error: str = ""
    """Why the check could not be finished, if it could not."""


class CheckedBuild:
    """It is built when it is first needed, as that takes some seconds."""

    def __init__(self, game: GameProgram) -> None:
        self._plain, self._runnable = game.command, game.runnable
        self._sources = game.runnable.project.files_read if game.runnable.project else []

    def line_of_crash(self, session: Session) -> str | None:
        with suppress(CompileError, OutOfBudgetError):
            if self._runnable.project:
                errors = self._built[0].run(session).errors
                return min(checks.slip_in_stack(errors, self._sources), default=None)
        return None

    def soundness(self, reference: Program[Session], goldens: Sequence[Session]) -> Soundness:
        """The compiler's certain warnings or, failing those, the first fault in the goldens."""
        if not self._runnable.project:
            return Soundness({}, [NOT_COMPILED])
        try:
            _, warnings, has_sanitizers = self._built
            certain = checks.slips_in_warnings(warnings, checks.CERTAIN, self._sources)
            faults = (self._fault_in(golden, reference.run(golden)) for golden in goldens)
            slips = certain or next((fault for fault in faults if fault), {})
        except (CompileError, OutOfBudgetError) as error:
            return Soundness({}, error=f"--strict could not finish: {error}")
        return Soundness(slips, [] if has_sanitizers else [NO_SANITIZERS])

    def _fault_in(self, golden: Session, expected: Run) -> checks.Slips:
        """What only the checked build shows. A wrong game is not unsound for being wrong."""
        run = self._built[0].run(golden)
        said = os.fsdecode(run.errors)
        if golden.are_alike(run, expected) or re.search(checks.UNCAUGHT, said):
            return {}
        if slip := checks.slip_in_stack(run.errors, self._sources):
            return slip
        if not golden.are_alike(plain := self._plain.run(golden), expected):
            if plain.limit:
                raise CompileError(f"it {plain.fault}")
            return {}
        if run.fault == Fault.CRASH:
            return {f"At a line that is not known: {checks.in_plain_words(said)}": said}
        _, warnings = self._build([*checks.WARNINGS, "-O2"])  # optimising, gcc sees more
        suspects = checks.slips_in_warnings(warnings, checks.MAY_BE_UNSET, self._sources)
        return suspects or {PLAYS_DIFFERENTLY: ""}

    @cached_property
    def _built(self) -> tuple[GameCommand, bytes, bool]:
        """The program, the compiler's warnings, and whether it has sanitizers."""
        assert self._runnable.project
        sanitizers = checks.sanitizer_flags(self._runnable.project.language)
        program, warnings = self._build([*checks.WARNINGS, *checks.LIBRARY_CHECKS, *sanitizers])
        plain = self._plain.launch  # its options give a sanitizer's stop a status of its own
        more = checks.SANITIZER_OPTIONS
        options = {key: f"{plain.environment[key]}:{more[key]}" for key in more}
        seconds, megabytes = SLOWER * plain.seconds, SLOWER * (plain.megabytes or 0)
        launch = plain._replace(argv=[str(program)], seconds=seconds, megabytes=megabytes)
        checked = replace(self._plain, launch=launch.with_variables(options))
        return checked, warnings, bool(sanitizers)

    def _build(self, flags: Sequence[str]) -> tuple[Path, bytes]:
        assert self._runnable.project
        return self._runnable.project.build_again(flags)
