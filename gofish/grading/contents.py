"""Finding the program in a folder, and saying so when other files could be the real work."""

import os
import sys
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from gofish.parity.command import Command
from gofish.parity.generate import WHOLE_GAME
from gofish.parity.port import Port
from gofish.parity.seeding import seeded
from gofish.parity.sessions import Session
from gofish.parity.sources import CompileError, Project, is_python, is_source, is_starter, work_in
from gofish.system.text import listed, shared_start

OTHER_LANGUAGES = (".java", ".js", ".mjs", ".ts", ".rs", ".go", ".cs", ".rb", ".kt", ".swift")
PROMPT = b"ask me for"
PLAYS = 2  # the least merit of a program that prompts for a rank
MOST_SCRIPTS = 20
MOST_NAMES = 5
STARTER_ONLY = "only the untouched starter was built"
ONE_BY_ONE = "if these are the work of different students, give each by itself, as in class/*"


class Submission(NamedTuple):
    """A hand-in that is ready to run."""

    command: Command
    line: str | None
    """How to name it to `gofish parity`. None if only `gofish grade` can build it."""
    notes: Sequence[str] = ()
    attention: Sequence[str] = ()
    not_built: str = ""
    """The names of files that may have been needed, if it turns out not to have parity."""
    may_be_starter: bool = False
    sources: Sequence[Path] = ()
    """The files of the program, for the facts about its design."""


def best_program(root: Path, scratch: Path, blank: Command) -> Submission:
    """Build every program in a folder, and take the one that plays best.

    `blank` is a command with no words, but with the limits and the environment.
    """
    files = [file.relative_to(root) for file in work_in(root)]
    programs, failures, helpers, includes = _compiled(files, root, scratch, blank)
    scripts = sorted(filter(is_python, files), key=lambda file: len(file.parts))
    programs |= {script: _python(root, script, blank) for script in scripts[:MOST_SCRIPTS]}
    others = [file for file in files if _is_other_code(file)]
    if not programs:
        raise _why_none(failures, others)
    programs = {file: seeded(command) for file, command in programs.items()}
    merits = {file: _merit(command) for file, command in programs.items() if len(programs) > 1}
    work = [file for file in programs if not is_starter(root / file)]
    best = max(work or programs, key=lambda file: merits.get(file, 0))
    if failures and (merits[best] if merits else _merit(programs[best])) < PLAYS:
        raise _why_none(failures, others)

    used = {best, *(scripts if best in scripts else helpers)}
    unused = [file for file in (*work, *failures, *helpers, *others) if file not in used]
    rivals = [file for file in work if file != best and merits[file] >= PLAYS]
    suspects = [file for file in unused if file not in rivals and _has_prompt(root / file)]
    attention = []
    if not work:
        attention.append(f"{STARTER_ONLY}, and not {names(others)}" if others else STARTER_ONLY)
    elif suspects:
        attention.append(f"{names(suspects)} may be the real work, but {best} was graded")
    if len(work) > 1 and merits[best] < PLAYS:
        attention.append(f"none of its programs prompts for a rank, and {best} was graded")
    if rivals:
        attention.append(f"{best} was graded, but {names(rivals)} can play too; {ONE_BY_ONE}")
    sources = sorted({(root / file).resolve() for file in used} | includes.get(best, set()))
    note = f"It was run from {best}." if best in scripts else f"It was built from {names(used)}."
    return Submission(
        programs[best], None, [note], attention, names([*failures, *others]), sources=sources
    )


def holds_code(files: Iterable[Path]) -> bool:
    """Whether there is any beside the starter."""
    return any(
        not is_starter(file)
        if is_source(file)
        else file.suffix.lower() in (".py", *OTHER_LANGUAGES)
        for file in files
    )


def names(files: Collection[Path]) -> str:
    shown = sorted(map(str, files))
    if len(shown) > MOST_NAMES:
        shown[MOST_NAMES:] = ["more"]
    return listed(shown) if shown else ""


def _compiled(
    files: Sequence[Path], root: Path, scratch: Path, blank: Command
) -> tuple[dict[Path, Command], dict[Path, CompileError], list[Path], dict[Path, set[Path]]]:
    """A program for each main, the files that failed, those with no main, and the includes."""
    if not any(map(is_source, files)):
        return {}, {}, [], {}
    project = Project(files, root, scratch, blank.budget)
    programs, failures = {}, dict(project.failures)
    for number, main in enumerate(project.mains or project.helpers[:1]):
        try:
            project.link(main, scratch / f"program-{number}")
            programs[main.source] = blank._replace(words=[str(scratch / f"program-{number}")])
        except CompileError as error:
            tip = f"it has several mains; {ONE_BY_ONE}: " if len(project.mains) > 1 else ""
            failures[main.source] = CompileError(f"{tip}{error}", error.errors)
    shared = {path for unit in project.helpers for path in unit.includes}
    includes = {main.source: main.includes | shared for main in project.mains}
    return programs, failures, [unit.source for unit in project.helpers], includes


def _python(root: Path, script: Path, blank: Command) -> Command:
    """A package is run as one, so that its relative imports work."""
    folder = (root / script).parent
    words = ["-m", folder.name] if script.name == "__main__.py" else [str(root / script)]
    search = os.pathsep.join(map(str, (folder.parent, folder, root)))
    environment = (*blank.environment, (b"PYTHONPATH", os.fsencode(search)))
    return blank._replace(words=[sys.executable, *words], environment=environment)


def _merit(command: Command) -> int:
    """One that fails is likelier the program than a module that does nothing. Play beats both."""
    session = Session(1, WHOLE_GAME)
    run = command.run(session, live=True)
    if PROMPT in run.output.lower():
        return PLAYS + shared_start(run.output, Port().run(session).output)
    return 1 if run.output or run.status != 0 else 0


def _why_none(failures: dict[Path, CompileError], others: Sequence[Path]) -> CompileError:
    if failures:
        return next(iter(failures.values()))
    if sum(file.suffix.lower() == ".zip" for file in others) > 1:
        return CompileError(f"it holds {names(others)}; {ONE_BY_ONE}")
    tip = f"; for {names(others)}, give --build and --run, or rename it" if others else ""
    return CompileError(f"there is no .c, .cpp or .py file in it{tip}")


def _is_other_code(file: Path) -> bool:
    """Code that is not built: another language, a zip, or a source saved as in fish.cpp.txt."""
    if file.suffix.lower() == ".txt":
        return is_source(Path(file.stem)) or is_python(Path(file.stem))
    return file.suffix.lower() in (*OTHER_LANGUAGES, ".zip")


def _has_prompt(path: Path) -> bool:
    return PROMPT in path.read_bytes().replace(b"\0", b"").lower()  # UTF-16 has a zero a letter
