"""From what a teacher names (sources, a program or a command) to a command that can be graded."""

import os
import re
import shlex
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gofish.errors import HarnessError
from gofish.parity import sources
from gofish.parity.command import SEED, Command, split, users_environment
from gofish.parity.seeding import seeded
from gofish.parity.sessions import Run
from gofish.system.compiler import CAN_PRELOAD
from gofish.system.processes import StartError
from gofish.system.text import listed, printable

OTHER_LANGUAGES = (".py", ".java", ".js", ".ts", ".rs", ".go", ".cs", ".rb")
AS_A_COMMAND = f"a script needs a command, as in 'python3 fish.py {SEED}'"
MOST_NAMES = 10
_NEVER_STARTED = re.compile(  # as Python, Java, Node, env and sh put it
    rb"(?m)^.*(can't open file|Could not find or load main class|Error: Cannot find module"
    rb"|env: .*No such file|sh: .*([Cc]annot open|No such file)).*"
)


class Submission(NamedTuple):
    command: Command
    line: str
    """How its student would name it to `gofish parity`."""
    notes: Sequence[str] = ()
    warnings: Sequence[str] = ()


def prepare(name: str, scratch: Path, seconds: float) -> Submission:
    """It will run in a folder inside `scratch`."""
    path, folder = Path(name), scratch / "run"
    folder.mkdir()

    def command(words: Sequence[str], with_shim: bool = True) -> Command:
        environment = dict(users_environment(with_shim))
        environment.setdefault(b"CLASSPATH", bytes(Path.cwd()))  # where Java would have looked
        environment[b"LC_ALL"] = b"C.UTF-8"  # or a score could depend on whose machine gave it
        return Command(words, seconds, tuple(environment.items()), folder)

    if os.path.isdir(name):  # noqa: PTH112 (a long command is no path, and pathlib would raise)
        files = sources.files_in(path)
        _copy_data(path, files, folder)
    elif not os.path.isfile(name):  # noqa: PTH113
        return Submission(command(_anchored(name), with_shim=SEED not in name), name)
    elif sources.is_source(path):
        files = [path]
    else:
        line = shlex.quote(name if os.sep in name else f"./{name}")
        ready_made = seeded(command([str(path.absolute())], CAN_PRELOAD))
        return Submission(ready_made, f"{line} {SEED}" if ready_made.takes_seed else line)
    notes, warnings = _remarks(path, files, list(filter(sources.is_source, files)))
    project = sources.Project(files, Path.cwd(), scratch)
    if project.failures:
        raise next(iter(project.failures.values()))
    project.link(project.mains[0] if project.mains else None, scratch / "program")
    if path.is_dir():
        units = sorted(unit.source for unit in (*project.mains[:1], *project.helpers))
        notes, warnings = _remarks(path, files, units)
    built = seeded(command([str(scratch / "program")], with_shim=False))
    return Submission(built, name, notes if path.is_dir() else (), warnings)


def check_started(run: Run) -> None:
    """An interpreter that cannot find the program says nothing about that program."""
    if not run.output and (found := _NEVER_STARTED.search(run.errors)):
        raise StartError(found[0].decode(errors="replace"))


def _remarks(
    root: Path, files: Sequence[Path], built: Sequence[Path]
) -> tuple[list[str], list[str]]:
    """Which of a folder's files are built, and which could be the real work but are not."""
    others = [file for file in files if file.suffix.lower() in OTHER_LANGUAGES]
    if not built:
        tip = f"; {AS_A_COMMAND}" if others else ""
        raise sources.CompileError(f"there is no .c or .cpp file in it{tip}")
    note = f"It was built from {_names(root, built)}."
    return [note], [f"Only C and C++ are built, so not {_names(root, others)}."] if others else []


def _names(root: Path, files: Sequence[Path]) -> str:
    names = [printable(str(file.relative_to(root))) for file in files]
    if len(names) > MOST_NAMES:
        names[MOST_NAMES:] = ["more"]
    return listed(names)


def _copy_data(root: Path, files: Sequence[Path], folder: Path) -> None:
    """A program may read files of its own, such as its rules page."""
    for file in files:
        with suppress(PermissionError):
            if file.stat().st_size <= 1024 * 1024:
                target = folder / file.relative_to(root)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target)


def _anchored(line: str) -> list[str]:
    """A command's words, with paths made absolute so that it can run in another folder."""
    try:
        program, *arguments = split(line)
    except HarnessError as error:
        raise StartError(str(error)) from None
    if os.sep not in program:
        program = shutil.which(program) or program

    def anchor(word: str) -> str:
        is_path = os.sep in word or word == os.curdir or os.path.isfile(word)  # noqa: PTH113
        return str(Path(word).absolute()) if is_path and os.path.lexists(word) else word

    return [anchor(word) for word in (program, *arguments)]
