"""The two programs of `gofish compare`, each with the folder that it is to start in."""

import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from gofish.cli.check_options import program_named
from gofish.errors import HarnessError
from gofish.harness.compare.command_in_copy import CommandInCopy
from gofish.harness.compare.pair import Pair
from gofish.harness.compare.runs import Case
from gofish.harness.compare.working_copy import Snapshot, take_snapshot
from gofish.harness.programs.build_folder import (
    ProgramKind,
    Runnable,
    Settings,
    is_folder_or_archive,
    path_of,
)
from gofish.harness.programs.copying import check_size, files_in, is_tools_folder
from gofish.harness.programs.finding import archives_for_code
from gofish.system.files import TooLargeError, paths_under
from gofish.system.processes import Launch

PROGRAM_NAME = "program"  # the argv[0] of each of the user's own programs


def compared_programs(
    old: str, new: str, inputs: Path, settings: Settings, stack: ExitStack
) -> Pair[Case]:
    """They can be run until `stack` is closed."""
    settings = settings._replace(should_link_shim=False, program_name=PROGRAM_NAME)
    temporary = TemporaryDirectory(prefix="gofish-", ignore_cleanup_errors=True)
    scratch = Path(stack.enter_context(temporary)).resolve()

    programs = [(name, program_named(name, settings, stack)) for name in (old, new)]
    named = [path for _, runnable in programs for path in _paths_among_arguments(runnable)]

    @cache
    def snapshot_of(folder: Path) -> Snapshot:
        return _snapshot(folder, scratch, inputs.resolve(), named)

    commands = []
    for name, runnable in programs:
        snapshot = snapshot_of(_own_folder(name, runnable) or Path.cwd())
        launch = runnable.launch._replace(
            argv=_argv_in_copy(runnable, snapshot.folder),
            environment=_with_users_locale(runnable.launch.environment),
        )
        if runnable.kind == ProgramKind.EXECUTABLE and Path(launch.argv[0]).parent == Path():
            launch = launch._replace(name=PROGRAM_NAME)  # as when it was given as its source
        commands.append(CommandInCopy(_looked_up(launch), snapshot, scratch))
    return Pair(*commands)


def _own_folder(name: str, runnable: Runnable) -> Path | None:
    """For a program that was given as a folder or an archive, where its files are."""
    path = path_of(name)
    if path and path.name == "__main__.py":
        path = path.parent
    if not (path and runnable.code and is_folder_or_archive(path)):
        return None
    is_unpacked = not path.is_dir() or archives_for_code(path, files_in(path))
    return runnable.code.root if is_unpacked else path.resolve()


def _paths_among_arguments(runnable: Runnable) -> list[Path]:
    """What a command's arguments name, if they are paths into a folder."""
    arguments = runnable.launch.argv[1:] if runnable.kind == ProgramKind.COMMAND else []
    return [Path.cwd() / word for word in arguments if os.sep in word and word[0] != os.sep]


def _snapshot(folder: Path, scratch: Path, inputs: Path, named: Sequence[Path]) -> Snapshot:
    def is_left_out(path: Path) -> bool:
        if not path.is_dir() or any(each.is_relative_to(path) for each in named):
            return False
        return is_tools_folder(path) or path.resolve() in (inputs, scratch)

    try:
        paths = paths_under(folder, is_left_out)
        check_size([(folder / path).stat().st_size for path in paths if (folder / path).is_file()])
        return take_snapshot(folder, paths, Path(mkdtemp(dir=scratch)))
    except TooLargeError as error:
        raise TooLargeError(
            f"each run starts in a copy of {folder}, but {error}; run this from a smaller folder"
        ) from None
    except OSError as error:
        raise HarnessError(f"each run starts in a copy of {folder}, but: {error}") from None


def _argv_in_copy(runnable: Runnable, copy: Path) -> list[str]:
    """A program's own file is run from the copy, where it can change nothing of the user's.

    A command's path that is not in the copy is made absolute. That is one which leads out, as
    ../a.py does, or the program itself, as in .venv/bin/python.
    """
    argv = []
    for argument in runnable.launch.argv:
        if runnable.kind == ProgramKind.COMMAND:
            is_path = os.sep in argument and os.path.exists(argument)  # noqa: PTH110 (may be long)
            if is_path and (argument.startswith("../") or not (copy / argument).exists()):
                argument = str(Path.cwd() / argument)
        elif Path(argument).is_relative_to(Path.cwd()):
            relative = os.path.relpath(argument)
            if not relative.startswith("../") and (copy / relative).is_file():
                argument = f"./{relative}"
        argv.append(argument)
    return argv


def _looked_up(launch: Launch) -> Launch:
    """With its program found on the PATH once, and not at every start."""
    name, *arguments = launch.argv
    path = shutil.which(name)
    if os.sep in name or not path or not Path(path).is_absolute():
        return launch
    return launch._replace(argv=[path, *arguments], name=name)


def _with_users_locale(environment: Mapping[str, str]) -> dict[str, str]:
    """In the C locale, Python sets LC_CTYPE for itself. Linux still has the user's own value."""
    restored = dict(environment)
    with suppress(OSError):
        at_start = os.fsdecode(Path("/proc/self/environ").read_bytes()).split("\0")
        restored.pop("LC_CTYPE", None)
        for setting in at_start:
            if setting.startswith("LC_CTYPE="):
                restored["LC_CTYPE"] = setting.removeprefix("LC_CTYPE=")
    return restored
