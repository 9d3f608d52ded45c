"""From what a teacher names (a file, a folder, a zip or a command) to a program to grade."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from gofish.errors import HarnessError
from gofish.grading.contents import STARTER_ONLY, Submission, best_program, holds_code
from gofish.grading.smells.reading import code_in
from gofish.grading.unpacking import copy_of, is_zip, unpacked
from gofish.parity.command import SEED, Command, split, users_environment
from gofish.parity.seeding import seeded
from gofish.parity.sessions import Run
from gofish.parity.sources import (
    COMPILE_MEGABYTES,
    CompileError,
    Project,
    files_in,
    is_python,
    is_source,
    is_starter,
)
from gofish.system.compiler import CAN_PRELOAD
from gofish.system.limits import Budget
from gofish.system.processes import Launch, StartError

BUILD_SECONDS = 120
DEFAULT_MEGABYTES = 1024
_NEVER_STARTED = re.compile(  # as Python, Java, Node, env and sh put it
    rb"(?m)^.*(can't open file|Could not find or load main class|Error: Cannot find module"
    rb"|env: .*No such file|sh: .*([Cc]annot open|No such file)).*"
)


class Settings(NamedTuple):
    """What the teacher has chosen, for every hand-in alike."""

    seconds: float
    megabytes: int
    budget: float
    build: str | None = None
    run: str | None = None

    def as_options(self) -> list[str]:
        """Those that a command needs, to build and run a hand-in in the same way again."""
        options = ["--memory", str(self.megabytes)] if self.megabytes != DEFAULT_MEGABYTES else []
        for flag, line in (("--build", self.build), ("--run", self.run)):
            if line:
                options += [flag, line]
        return options


class Workshop:
    """Prepares one hand-in. It is copied to `files`, and all else is written beside that."""

    def __init__(self, scratch: Path, settings: Settings) -> None:
        self.files = scratch / "files"
        self.budget = Budget(settings.budget, scratch)
        self._objects, self._temporary = scratch / "objects", scratch / "tmp"
        self._settings = settings
        for folder in (self.files, self._objects, self._temporary):
            folder.mkdir()

    def prepare(self, name: str) -> Submission:
        path = Path(name)
        if self._settings.run:
            return self._built_by_command(self._copy(path), self._settings.run)
        if not os.path.exists(name):  # noqa: PTH110 (pathlib would raise for a long command)
            return Submission(self._command(_anchored(name), preload=SEED not in name), name)
        if path.is_dir() or is_zip(path):
            root = self._copy(path)
            return best_program(root, self._objects, self._command([], root))
        if is_python(path):
            command = seeded(self._command([sys.executable, str(path.absolute())]))
            return Submission(command, name, sources=[path])
        if is_source(path):
            return self._compiled(path)
        if not os.access(path, os.X_OK):
            raise StartError(
                f"{path.name} is no C, C++ or Python program; give its folder, or --build and --run"
            )
        command = seeded(self._command([str(path.absolute())], preload=CAN_PRELOAD))
        line = shlex.quote(name if os.sep in name else f"./{name}")
        return Submission(command, f"{line} {SEED}" if command.takes_seed else line)

    def _copy(self, path: Path) -> Path:
        """A folder with one zip in it, and no code of its own, stands for that zip."""
        root = copy_of(path, self.files)
        files = files_in(root)
        zips = list(filter(is_zip, files))
        return unpacked(zips[0], root) if len(zips) == 1 and not holds_code(files) else root

    def _compiled(self, path: Path) -> Submission:
        project = Project([path], Path.cwd(), self._objects, self.budget)
        if project.failures:
            raise project.failures[path]
        try:
            project.link(project.mains[0], self._objects / "program")
        except CompileError as error:
            tip = "if it is one of several files, give their folder"
            raise CompileError(f"{tip}: {error}", error.errors) from None
        command = seeded(self._command([str(self._objects / "program")]))
        attention = [STARTER_ONLY] if is_starter(path) else []
        return Submission(command, str(path), (), attention, sources=[path, *project.includes])

    def _built_by_command(self, root: Path, line: str) -> Submission:
        has_starter = any(is_starter(file) for file in files_in(root) if is_source(file))
        sources = [file for file in code_in(root) if not is_starter(file)]
        if build := self._settings.build:
            environment = dict(self._command([]).environment)
            limits = COMPILE_MEGABYTES, self.budget
            done = Launch(split(build), environment, BUILD_SECONDS, root, *limits).run()
            if done.status != 0:
                how = "was stopped by a limit" if done.limit else f"ended with status {done.status}"
                raise CompileError(f"`{build}` {how}", done.errors or done.output)
        command = self._command(split(line), root, preload=SEED not in line)
        return Submission(command, line=None, may_be_starter=has_starter, sources=sources)

    def _command(
        self, words: list[str], folder: Path | None = None, preload: bool = False
    ) -> Command:
        environment = dict(users_environment(preload))
        if folder is None:  # it will not run where Java would have looked
            environment.setdefault(b"CLASSPATH", bytes(Path.cwd()))
        environment |= {  # so that the score is the same in every run, and on every machine
            b"LC_ALL": b"C.UTF-8",
            b"PYTHONHASHSEED": b"0",
            b"TMPDIR": bytes(self._temporary),
            b"PYTHONDONTWRITEBYTECODE": b"1",
        }
        limits = self._settings.megabytes, self.budget
        settings = tuple(environment.items())
        return Command(words, self._settings.seconds, settings, folder or self.files, *limits)


def check_started(run: Run) -> None:
    """An interpreter that cannot find the program says nothing about that program."""
    if not run.output and (found := _NEVER_STARTED.search(run.errors)):
        raise StartError(found[0].decode(errors="replace"))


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
