"""From a hand-in's name to its program: what grading adds to the route of every check."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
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
from gofish.harness.programs.compiler import COMPILE_MEGABYTES, CPP, C, CompileError
from gofish.harness.programs.copying import files_in
from gofish.harness.programs.finding import NoProgramError, code_among
from gofish.harness.programs.kinds import is_source
from gofish.harness.programs.legacy import build_preload, build_shim
from gofish.harness.programs.sanitizers import Sanitizers
from gofish.system.confinement import (
    ConfinedStage,
    Confinement,
    environment_in,
    variables_passed_on,
)
from gofish.system.file_rules import FileRules
from gofish.system.files import absolute
from gofish.system.folders import PACKAGE
from gofish.system.processes import split

BUILD_SECONDS = 120
WHAT_CONFINEMENT_ALLOWS = (
    "use no files but its own, those in TMPDIR and (to read) the system's, so tmpfile() fails, and"
    " so does opening a socket or changing a file's mode"
)
WAS_CONFINED = f"it was confined, which lets it {WHAT_CONFINEMENT_ALLOWS}"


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
        typed = [] if found else _typed_argv(name)
        with ExitStack() as stack:
            if self.is_confined:
                self._confine(folder, found, typed, stack)
            if not found:
                yield _typed_command(folder, typed)
            elif self.run:
                yield _built_by_commands(folder, found, self.build, self.run)
            else:
                yield folder.build(found)

    def cuts_off(self, name: str) -> bool:
        """Whether the hand-in is a single file that is kept from the files beside it."""
        path = path_of(name)
        return self.is_confined and path is not None and not is_folder_or_archive(path)

    def _confine(
        self, folder: BuildFolder, found: Found | None, typed: Sequence[str], stack: ExitStack
    ) -> None:
        """Fix the rights of both stages, before any of the hand-in's code has run."""
        rules = FileRules(folder.writable_folders, self.private)
        rules.readable += [folder.scratch, build_shim().resolve(), build_preload().resolve()]
        rules.allow_what_is_named(variables_passed_on().values())
        rules.allow_what_is_named([C.usual_compiler, CPP.usual_compiler])
        rules.allow_what_is_named([self.build or "", self.run or "", *typed])
        if typed:  # by the teacher, whose files it may need
            rules.readable.append(Path.cwd())
        folder.environment = environment_in(home=folder.temporary_folder)
        folder.for_building = stack.enter_context(
            closing(Confinement(rules, ConfinedStage.BUILDING))
        )
        if found and _is_c_family(found):  # or five lines could start `gofish classic`
            rules.hide(PACKAGE)
        folder.for_playing = stack.enter_context(closing(Confinement(rules, ConfinedStage.PLAYING)))


def _is_c_family(found: Found) -> bool:
    """Whether it has a source in C or C++, or is an executable."""
    return not found.code or any(map(is_source, found.code.files))


def class_folder_of(names: Sequence[str]) -> Path:
    parents = [absolute(path).parent for path in map(path_of, names) if path]
    return Path(os.path.commonpath(parents or [Path.cwd()]))


def _refuse_a_link_out(path: Path, class_folder: Path) -> None:
    """A hand-in must really lie in its own entry of the class's folder, or it is another's."""
    entry = absolute(path).relative_to(class_folder).parts[:1]
    if not path.resolve().is_relative_to(class_folder.resolve().joinpath(*entry)):
        raise NoProgramError("it is a link to something outside it; give that thing itself")


def _built_by_commands(folder: BuildFolder, found: Found, build: str | None, run: str) -> Runnable:
    root, code = found
    if build:
        launch = folder.tool_launch(split(build), root)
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


def _typed_argv(line: str) -> list[str]:
    """A command's words, such that it finds the teacher's files from any folder."""
    program, *arguments = split(line)
    if os.sep not in program:
        program = shutil.which(program) or program
    return [_made_absolute(argument) for argument in (program, *arguments)]


def _typed_command(folder: BuildFolder, argv: Sequence[str]) -> Runnable:
    launch = folder.launch(argv, folder.empty_folder)
    searches = dict.fromkeys(("CLASSPATH", "PYTHONPATH"), str(Path.cwd()))  # for `java` and `-m`
    launch = launch._replace(environment={**searches, **launch.environment})
    return Runnable(ProgramKind.COMMAND, launch)


def _made_absolute(argument: str) -> str:
    is_path = os.sep in argument or argument == os.curdir or os.path.isfile(argument)  # noqa: PTH113
    return str(Path(argument).absolute()) if is_path and os.path.lexists(argument) else argument
