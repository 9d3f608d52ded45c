"""The two programs of `gofish compare`, each with the folder that it is to start in."""

import os
import re
import shlex
import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from gofish.errors import HarnessError
from gofish.harness.programs.build_folder import (
    ProgramKind,
    Runnable,
    Settings,
    is_folder_or_archive,
    path_of,
    program_named,
)
from gofish.harness.programs.copying import files_in
from gofish.harness.programs.finding import archives_for_code, start_script
from gofish.harness.programs.python import python_arguments
from gofish.harness.safety_net.command_in_copy import CommandInCopy
from gofish.harness.safety_net.environment import users_environment, users_python
from gofish.harness.safety_net.survey import Survey, survey_of
from gofish.harness.safety_net.working_copy import Snapshot, take_snapshot
from gofish.system.files import TooLargeError, absolute
from gofish.system.processes import Launch
from gofish.system.scratch import scratch_folder

# The argv[0] of both of the user's programs, so that their usage and error messages can match.
PROGRAM_NAME = "program"
_BETWEEN_PATHS = re.compile(r"""[\s=:,;&|<>()'"]+""")
_QUOTED = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*\"""")
_FOR_A_SHELL = re.compile(r"^\s*\w+=|[|&;<>]")


class ComparedProgram(NamedTuple):
    command: CommandInCopy
    path: Path
    """Where it was found."""
    arguments: Sequence[str]
    """Those of a command, as they were typed."""
    tool: str | None
    """The compiler or the Python that took it."""
    survey: Survey
    """Of the folder in whose copy it starts."""

    @property
    def is_renamed(self) -> bool:
        """Whether its argv[0] is `PROGRAM_NAME`."""
        return self.tool is not None or self.command.launch.name == PROGRAM_NAME


def compared_programs(
    names: Sequence[str], inputs: Path, settings: Settings, stack: ExitStack
) -> list[ComparedProgram]:
    """They can be run until `stack` is closed."""
    for name in names:
        _refuse_two_meanings(name)
        _refuse_what_needs_a_shell(name)
    settings = settings._replace(should_link_shim=False)
    runnables = [program_named(name, settings, stack) for name in names]
    named = [path for runnable in runnables for path in _paths_among(_arguments_of(runnable))]
    python = users_python() if any(one.kind == ProgramKind.PYTHON for one in runnables) else ""
    scratch = stack.enter_context(scratch_folder())

    @cache
    def copy_of(folder: Path) -> tuple[Survey, Snapshot]:
        return _copy(folder, inputs.resolve(), named, scratch)

    programs = []
    for name, runnable in zip(names, runnables, strict=True):
        own_folder = _own_folder(name, runnable)
        survey, snapshot = copy_of(own_folder or Path.cwd())
        path = _where_it_is(name, runnable)
        launch = _launch(runnable, path, own_folder, snapshot, python)
        command = CommandInCopy(launch, snapshot, scratch)
        tool = runnable.project.language.compiler()[0] if runnable.project else None
        if runnable.kind == ProgramKind.PYTHON:
            tool = python
        programs.append(ComparedProgram(command, path, _arguments_of(runnable), tool, survey))
    return programs


def _refuse_two_meanings(name: str) -> None:
    here, command = path_of(name), shutil.which(name)
    if os.sep not in name and here and command and not here.samefile(command):
        raise HarnessError(
            f"{name} is both a command and a file or folder here; write ./{name} for the one here,"
            f" or the command's full path, {command}"
        )


def _refuse_what_needs_a_shell(name: str) -> None:
    if not path_of(name) and _FOR_A_SHELL.search(_QUOTED.sub("quoted", name)):
        raise HarnessError(
            "no shell sees a command, so quote a | & ; < or > that is part of an argument, and for"
            f" a pipe, a redirection or a variable write: sh -c {shlex.quote(name)}"
        )


def words_in(arguments: Sequence[str]) -> list[str]:
    """All that may be a path: each argument, and its pieces, as in --out=FILE or for sh -c."""
    return [word for one in arguments for word in (one, *_BETWEEN_PATHS.split(one))]


def _arguments_of(runnable: Runnable) -> Sequence[str]:
    return runnable.launch.argv[1:] if runnable.kind == ProgramKind.COMMAND else []


def _paths_among(arguments: Sequence[str]) -> list[Path]:
    """The relative paths in a command's arguments. One to something above is refused.

    The copy has nothing above it. A bare `../` is let pass, as it is more often a pattern.
    """
    paths = []
    for word in words_in(arguments):
        if os.sep in word and not word.startswith(os.sep) and Path(word) != Path(os.pardir):
            paths.append(absolute(word))
            if path_of(word) and not paths[-1].is_relative_to(Path.cwd()):
                raise HarnessError(
                    f"{word} lies above the current folder, and each run has a copy of this one"
                    " alone; run this from the folder above"
                )
    return paths


def _own_folder(name: str, runnable: Runnable) -> Path | None:
    """For a program that was given as a folder or an archive, where its files are."""
    path = path_of(name)
    if path and path.name == "__main__.py":
        path = path.parent
    if not (path and runnable.code and is_folder_or_archive(path)):
        return None
    is_unpacked = not path.is_dir() or archives_for_code(path, files_in(path))
    return runnable.code.root if is_unpacked else path.resolve()


def _copy(
    folder: Path, inputs: Path, named: Sequence[Path], scratch: Path
) -> tuple[Survey, Snapshot]:
    """Each copy takes the place of the current folder, so that both programs see the same path."""
    place = Path("root", *Path.cwd().parts[1:])
    try:
        survey = survey_of(folder, inputs, named)
        return survey, take_snapshot(survey, Path(mkdtemp(dir=scratch)), place)
    except TooLargeError as error:
        raise TooLargeError(
            f"each run starts in a copy of {folder}, with each folder that an argument names, but"
            f" {error}; run this from a smaller folder"
        ) from None
    except OSError as error:
        raise HarnessError(f"each run starts in a copy of {folder}, but: {error}") from None


def _where_it_is(name: str, runnable: Runnable) -> Path:
    if path := path_of(name):
        return absolute(path)
    program = runnable.launch.argv[0]
    command = shutil.which(program)
    if os.sep not in program and not command:
        tip = f"; try ./{program}" if path_of(program) else ""
        raise HarnessError(f"cannot run {program}: there is no such command{tip}")
    return absolute(command or program)


def _launch(
    runnable: Runnable, path: Path, own_folder: Path | None, snapshot: Snapshot, python: str
) -> Launch:
    """Only the way to the program itself is changed, and never an argument."""
    launch = runnable.launch._replace(environment=users_environment(own_folder))
    if runnable.kind == ProgramKind.COMPILED:
        return launch._replace(name=PROGRAM_NAME)
    if runnable.kind == ProgramKind.PYTHON and runnable.code:
        script = start_script(runnable.code)
        way = str(script) if own_folder else _way_to(path, snapshot)
        arguments = python_arguments(runnable.code.root / script, way, PROGRAM_NAME)
        return launch._replace(argv=[python, *arguments])
    typed, *arguments = launch.argv
    if runnable.kind == ProgramKind.COMMAND:
        # Python finds its environment by its name, so that must lead to it from the copy too.
        name_leads_to_it = os.sep not in typed or (snapshot.folder / typed).exists()
        argv = [_way_to(path, snapshot), *arguments]
        return launch._replace(argv=argv, name=typed if name_leads_to_it else None)
    is_here = path.parent == Path.cwd()  # then it is named as when it is given as its source
    return launch._replace(argv=[_way_to(path, snapshot)], name=PROGRAM_NAME if is_here else None)


def _way_to(program: Path, snapshot: Snapshot) -> str:
    """A program in the copy is run from there, so that what it writes beside itself is seen."""
    if program.is_relative_to(Path.cwd()) and program.resolve().is_relative_to(Path.cwd()):
        inside = program.relative_to(Path.cwd())
        if (snapshot.folder / inside).is_file():
            return f"./{inside}"
    return str(program)
