"""Choosing the game among the programs of a hand-in, and saying when that choice is in doubt."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from gofish.parity.command import GameCommand
from gofish.parity.generate import WHOLE_GAME
from gofish.parity.port import Port
from gofish.parity.seeding import seeded
from gofish.parity.sessions import Session
from gofish.programs import kinds
from gofish.programs.compiler import CompileError
from gofish.programs.workshop import ONE_BY_ONE, Contents, ProgramKind, Runnable
from gofish.system.text import listed_briefly, shared_start

PROMPT = b"ask me for"
SILENT, PRINTS, PLAYS = 0, 1, 2  # merits
MOST_PROGRAMS = 20


class Choice(NamedTuple):
    """The program that will be checked."""

    command: GameCommand
    runnable: Runnable
    contents: Contents
    rivals: Sequence[Path] = ()
    """The mains of other programs that play too."""
    suspects: Sequence[Path] = ()
    """Other files that were not used, but hold the game's prompt."""
    none_plays: bool = False
    """Whether no program in the folder prompts for a rank."""
    may_be_old: bool = False
    """Whether this may be the starter or an old copy, and a suspect the work that is unfinished."""

    @property
    def is_starter(self) -> bool:
        return any(kinds.is_starter(self.contents.root / main) for main in self.runnable.files[:1])

    def refuse_to_guess(self) -> None:
        """Stop if the choice is in doubt: a wrong guess could pass work that is unfinished."""
        for file, error in self.contents.failures.items():
            if file in self.suspects:
                raise error
        if self.rivals:
            names = listed_briefly([self.runnable.files[0], *self.rivals])
            raise CompileError(f"{names} each play the game; name one, or move the others away")
        if self.may_be_old:
            raise CompileError(f"{next(self.doubts())}; name one, or move the others away")

    def notes(self) -> list[str]:
        """Which files of a folder were used."""
        if not self.contents.is_from_a_folder:
            return []
        verb = "run" if self.runnable.kind == ProgramKind.PYTHON else "built"
        notes = [f"It was {verb} from {listed_briefly(self.runnable.files)}."]
        if failures := self.contents.failures:
            notes.append(f"It was checked without {listed_briefly(failures)}, which did not build.")
        return notes

    def doubts(self) -> Iterator[str]:
        """Reasons to think that this is not the real work."""
        for main in self.runnable.files[:1]:
            if self.suspects:
                names = listed_briefly(self.suspects)
                yield f"{names} may be the real work, but {main} was chosen"
            if self.none_plays:
                yield f"none of its programs prompts for a rank, and {main} was checked"
            if self.rivals:
                names = listed_briefly(self.rivals)
                yield f"{main} was checked, but {names} can play too; {ONE_BY_ONE}"


def choose(contents: Contents) -> Choice:
    """The program that plays best, but the student's own before one that is mostly the starter.

    Parity and grading both take this one.
    """
    runnables, root, failures, others = contents
    if contents.is_from_a_folder:
        tried = _tried_out(runnables[:MOST_PROGRAMS])
    else:
        tried = [(PLAYS, seeded(runnables[0]), runnables[0])]

    def is_own_game(merit: int, runnable: Runnable) -> bool:
        sources = (root / file for file in runnable.sources)
        return merit >= PLAYS and not any(map(kinds.is_mostly_starter, sources))

    merit, command, best = max(tried, key=lambda one: (is_own_game(one[0], one[2]), one[0]))
    if failures and not is_own_game(merit, best):  # so the work is in what does not build
        raise next(iter(failures.values()))
    rivals = [one.files[0] for score, _, one in tried if one is not best and score >= PLAYS]
    code = {file for one in runnables for file in one.files}.union(failures, others)
    plays = merit >= PLAYS
    used = _imported(command, best, root) if plays else best.sources
    suspects = [file for file in code.difference(used, rivals) if _may_be_the_game(root / file)]
    is_alike = kinds.is_python if best.kind == ProgramKind.PYTHON else kinds.is_source
    may_be_old = any(map(is_alike, suspects)) if is_own_game(merit, best) else bool(suspects)
    return Choice(command, best, contents, rivals, suspects, not plays, plays and may_be_old)


def _tried_out(runnables: Sequence[Runnable]) -> list[tuple[int, GameCommand, Runnable]]:
    """Each with its merit. Beside a compiled game, scripts are taken for tools and are not run."""
    tried, has_compiled_game = [], False
    for runnable in runnables:
        if runnable.kind == ProgramKind.PYTHON and has_compiled_game:
            break
        command = seeded(runnable)
        merit = _merit(command)
        tried.append((merit, command, runnable))
        has_compiled_game |= runnable.kind == ProgramKind.COMPILED and merit >= PLAYS
    return tried


def _merit(command: GameCommand) -> int:
    """A program that plays earns more for each byte that it gets right.

    One that only prints or fails is still likelier to be the game than a module that does nothing.
    """
    session = Session(WHOLE_GAME, seed=1)
    run = command.run(session, live=True)
    if PROMPT in run.output.lower():
        return PLAYS + shared_start(run.output, Port().run(session).output)
    return PRINTS if run.output or run.status != 0 else SILENT


def _imported(command: GameCommand, runnable: Runnable, root: Path) -> Sequence[Path]:
    """The sources that it uses. For a script among others, Python itself is asked."""
    if runnable.kind != ProgramKind.PYTHON or len(runnable.sources) == 1:
        return runnable.sources
    verbose = replace(command, launch=command.launch.with_variables({"PYTHONVERBOSE": "1"}))
    said = os.fsdecode(verbose.run(Session(b"y" + WHOLE_GAME, seed=1)).errors)  # with the rules
    names = [*runnable.files, *re.findall("# code object from (.*)", said)]
    loaded = {(root / name).resolve() for name in names}
    return [file for file in runnable.sources if root / file in loaded]


def _may_be_the_game(path: Path) -> bool:
    """It holds the prompt, and is no test. The zero bytes of UTF-16 are dropped first."""
    is_test = re.search("(?i)(?<![a-z])tests?(?![a-z])", path.name)
    return not is_test and PROMPT in path.read_bytes().replace(b"\0", b"").lower()
