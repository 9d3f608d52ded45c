"""From a hand-in's name to its program: what grading adds to the route of every check."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

from gofish.grading.smells.facts import Facts
from gofish.harness.programs.build_folder import (
    BuildFolder,
    Found,
    ProgramKind,
    Runnable,
    Settings,
    is_folder_or_archive,
    path_of,
)
from gofish.harness.programs.compiler import COMPILE_MEGABYTES, CompileError
from gofish.harness.programs.copying import files_in
from gofish.harness.programs.finding import NoProgramError, code_among
from gofish.harness.programs.legacy import build_preload, build_shim
from gofish.harness.programs.sanitizers import Sanitizers
from gofish.system.confinement import Confinement
from gofish.system.processes import split

BUILD_SECONDS = 120
WAS_CONFINED = (
    "it was confined, so it could write only in its own folder and in TMPDIR (not in /tmp, which"
    " tmpfile() uses), and read only those, the system and its tools"
)


class HandIn(NamedTuple):
    """A hand-in that is ready to play."""

    name: str
    runnable: Runnable
    facts: Facts | None
    is_confined: bool
    is_cut_off: bool
    """Whether it is a single file that is kept from the files beside it."""
    sanitizers: Sanitizers | None
    """For C and C++, those that work on this machine, if they are to be used."""


class Preparation(NamedTuple):
    """How each hand-in of a class is made ready."""

    settings: Settings
    build: str | None
    run: str | None
    """If the teacher gives these commands, they build and run it."""
    is_confined: bool
    private: Sequence[Path]
    """Paths that a confined hand-in must not read, even if they lie among the system's tools."""
    class_folder: Path
    """The folder that all the hand-ins lie under. What is below it, a student may have made."""

    def find(self, name: str, folder: BuildFolder) -> Found | None:
        """The hand-in's files, copied into the folder. None if it is a command."""
        path = path_of(name)
        if path:
            _refuse_a_link_out(path, self.class_folder)
        if self.run:
            root = folder.copy(path or Path(name))
            return Found(root, code_among(root, files_in(root)))
        if not path:
            return None
        return folder.find(_alone(folder, path) if self.cuts_off(name) else path)

    @contextmanager
    def built(self, name: str, found: Found | None, folder: BuildFolder) -> Iterator[Runnable]:
        """The hand-in's program, which can be run until the `with` ends."""
        with closing(self._confine(folder)) if self.is_confined else nullcontext():
            if not found:
                yield _typed_command(folder, split(name))
            elif self.run:
                yield _built_by_commands(folder, found, self.build, self.run)
            else:
                yield folder.build(found)

    def cuts_off(self, name: str) -> bool:
        """Whether the hand-in is a single file that is kept from the files beside it."""
        path = path_of(name)
        return self.is_confined and path is not None and not is_folder_or_archive(path)

    def _confine(self, folder: BuildFolder) -> Confinement:
        confinement = Confinement(folder.writable_folders, self.private)
        confinement.readable += [folder.scratch, build_shim(), build_preload()]
        confinement.allow_what_is_named([self.build or "", self.run or ""])
        folder.confinement = confinement
        folder.environment = confinement.environment
        return confinement


def class_folder_of(names: Sequence[str]) -> Path:
    parents = [_absolute(path).parent for path in map(path_of, names) if path]
    return Path(os.path.commonpath(parents or [Path.cwd()]))


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (pathlib would keep `..`, or follow links)


def _refuse_a_link_out(path: Path, class_folder: Path) -> None:
    """A hand-in must really lie in its own entry of the class's folder, or it is another's."""
    entry = _absolute(path).relative_to(class_folder).parts[:1]
    if not path.resolve().is_relative_to(class_folder.resolve().joinpath(*entry)):
        raise NoProgramError("it is a link to something outside it; give that thing itself")


def _built_by_commands(folder: BuildFolder, found: Found, build: str | None, run: str) -> Runnable:
    root, code = found
    if build:
        launch = folder.launch(split(build), root)
        done = launch._replace(seconds=BUILD_SECONDS, megabytes=COMPILE_MEGABYTES).run()
        if done.status != 0:
            how = "was stopped by a limit" if done.limit else f"ended with status {done.status}"
            said = launch.without_folder(done.errors or done.output)
            raise CompileError(f"`{build}` {how}", said)
    return Runnable(ProgramKind.COMMAND, folder.launch(split(run), root), code)


def _alone(folder: BuildFolder, file: Path) -> Path:
    """A copy of a single file, in a folder with nothing else in it."""
    copy = folder.copy(file) / file.name
    moved = copy.rename(folder.empty_folder / file.name)
    copy.parent.rmdir()
    return moved


def _typed_command(folder: BuildFolder, argv: Sequence[str]) -> Runnable:
    """A command that runs in an empty folder, and still finds the teacher's files that it names."""
    program, *arguments = argv
    if os.sep not in program:
        program = shutil.which(program) or program
    argv = [_made_absolute(argument) for argument in (program, *arguments)]
    if folder.confinement:
        folder.confinement.readable.append(Path.cwd())
        folder.confinement.allow_what_is_named(argv)
    launch = folder.launch(argv, folder.empty_folder)
    searches = dict.fromkeys(("CLASSPATH", "PYTHONPATH"), str(Path.cwd()))  # for `java` and `-m`
    launch = launch._replace(environment={**searches, **launch.environment})
    return Runnable(ProgramKind.COMMAND, launch)


def _made_absolute(argument: str) -> str:
    is_path = os.sep in argument or argument == os.curdir or os.path.isfile(argument)  # noqa: PTH113
    return str(Path(argument).absolute()) if is_path and os.path.lexists(argument) else argument
