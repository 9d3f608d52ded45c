"""The one route from a name on the command line to a program that can be started."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from enum import Enum, auto
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gofish.errors import HarnessError
from gofish.harness.programs import kinds
from gofish.harness.programs.compiler import COMPILE_SECONDS, CompileError, Tools
from gofish.harness.programs.copying import clean_copy, files_in
from gofish.harness.programs.finding import Code, NoProgramError, program_among, start_script
from gofish.harness.programs.legacy import build_shim
from gofish.harness.programs.project import Project
from gofish.harness.programs.python import python_arguments
from gofish.system.files import cause_of
from gofish.system.folders import PACKAGE
from gofish.system.limits import Budget, require_room
from gofish.system.processes import Finished, Launch, split
from gofish.system.scratch import scratch_folder
from gofish.system.text import error_lines, listed_briefly

if TYPE_CHECKING:
    from gofish.system.confinement import Confinement

DEFAULT_SECONDS = 3
DEFAULT_MEGABYTES = 1024
_LACKS_A_FILE = re.compile(rb"No such file|file not found|[Uu]ndefined (reference|symbol)")


class Settings(NamedTuple):
    """How programs are built, and what they may use."""

    seconds: float = DEFAULT_SECONDS
    megabytes: int = DEFAULT_MEGABYTES
    budget: float = inf
    """The seconds for all the building and running of one program."""
    should_link_shim: bool = True
    keeps_builds: bool = True


class ProgramKind(Enum):
    COMMAND = auto()
    EXECUTABLE = auto()
    PYTHON = auto()
    COMPILED = auto()


class Found(NamedTuple):
    """A program that has not been built yet. An executable has no code."""

    path: Path
    code: Code | None


class Runnable(NamedTuple):
    """A program that is ready to start."""

    kind: ProgramKind
    launch: Launch
    code: Code | None = None
    project: Project | None = None
    """For C and C++, the means to build it again."""
    notes: Sequence[str] = ()
    """A sentence that says which of a folder's files were used."""


@contextmanager
def build_folder(settings: Settings, parent: Path | None = None) -> Iterator["BuildFolder"]:
    """A temporary `BuildFolder`. Its program can be run only until the `with` ends."""
    with scratch_folder(parent) as scratch:
        try:
            yield BuildFolder(scratch, settings)
        except (HarnessError, OSError):
            require_room(scratch)  # on a full disk, right work fails too
            raise


class BuildFolder:
    """The scratch folder in which one program is copied, built and run."""

    def __init__(self, scratch: Path, settings: Settings) -> None:
        self.scratch = scratch
        self.empty_folder = scratch / "empty"
        self.temporary_folder = scratch / "tmp"
        self.writable_folders = [scratch / name for name in ("tmp", "files", "build", "empty")]
        self.environment = os.environ | {"TMPDIR": str(self.temporary_folder)}
        self.for_building: Confinement | None = None
        self.for_playing: Confinement | None = None
        self._settings = settings
        self._budget = Budget(settings.budget, scratch)
        for folder in self.writable_folders:
            folder.mkdir()

    def prepare(self, name: str) -> Runnable:
        """The program in a folder, an archive, a source or an executable; or else a command."""
        if path := path_of(name):
            return self.build(self.find(path))
        return Runnable(ProgramKind.COMMAND, self.launch(split(name), None))

    def find(self, path: Path) -> Found:
        """The first step: to say which files are the program. Nothing is run."""
        if path.name == "__main__.py":
            path = path.parent
        if is_folder_or_archive(path) or kinds.is_built_here(path):
            return Found(path, self.code_of(path))
        if not os.access(path, os.X_OK):
            raise NoProgramError(
                f"{path.name} is no C, C++ or Python program, zip or .tar.gz; give its folder, or"
                " a command that runs it, such as 'sh FILE' (in grading, --build and --run)"
            )
        return Found(path, code=None)

    def build(self, found: Found) -> Runnable:
        if found.code:
            return self._from_code(found.code, found.path)
        launch = self.launch([str(found.path.absolute())], self.empty_folder)
        return Runnable(ProgramKind.EXECUTABLE, launch)

    def code_of(self, path: Path) -> Code:
        """The code in a copy of a folder or an archive, or a single file where it lies."""
        if is_folder_or_archive(path):
            root = self.copy(path)
            return program_among(root, files_in(root))
        return program_among(path.absolute().parent, [Path(path.name)])

    def run_own_module(self, module: str, arguments: Sequence[str]) -> Finished:
        """Run a module of this copy of gofish, with a compiler's time and outside the budget."""
        search = self.scratch / "modules"
        search.mkdir()
        (search / "gofish").symlink_to(PACKAGE)
        launch = self.tool_launch([sys.executable, "-m", module, *arguments], search)
        launch = launch._replace(seconds=COMPILE_SECONDS, megabytes=DEFAULT_MEGABYTES, budget=None)
        return launch.with_variables({"PYTHONSAFEPATH": ""}).run()  # so -m looks there first

    def copy(self, path: Path) -> Path:
        try:
            return clean_copy(path, self.scratch / "files")
        except Exception as error:  # a damaged archive can raise almost anything
            raise NoProgramError(f"cannot read {path.name or path}: {cause_of(error)}") from None

    def launch(self, argv: Sequence[str], folder: Path | None) -> Launch:
        return Launch(
            argv,
            environment=self.environment,
            seconds=self._settings.seconds,
            folder=folder,
            megabytes=self._settings.megabytes,
            budget=self._budget,
            confinement=self.for_playing,
        )

    def tool_launch(self, argv: Sequence[str], folder: Path) -> Launch:
        """A launch of something that builds or reads the program."""
        return self.launch(argv, folder)._replace(confinement=self.for_building)

    def _from_code(self, code: Code, origin: Path) -> Runnable:
        is_folder = is_folder_or_archive(origin)
        folder = code.root if is_folder else self.empty_folder
        if kinds.is_python(code.files[0]):
            script = start_script(code)
            launch = self._python_launch(code.root / script, folder)
            notes = [f"It was run from {script}."] if is_folder else []
            return Runnable(ProgramKind.PYTHON, launch, code, notes=notes)
        project = self._project(code, origin)
        launch = self.launch([str(_built(project, is_folder))], folder)
        notes = [f"It was built from {listed_briefly(project.sources)}."] if is_folder else []
        if code.is_only_the_starter:
            notes = [f"This checked the untouched fish.c; {code.why_only_the_starter}."]
        return Runnable(ProgramKind.COMPILED, launch, code, project, notes)

    def _project(self, code: Code, origin: Path) -> Project:
        return Project(
            code,
            folder=self.scratch / "build",
            tools=Tools(self.environment, self._budget, self.for_building),
            libraries=[build_shim()] if self._settings.should_link_shim else [],
            origin=origin.resolve() if self._settings.keeps_builds else None,
        )

    def _python_launch(self, script: Path, folder: Path) -> Launch:
        """A script's launch. One in `folder` is named from there."""
        is_inside = script.is_relative_to(folder)
        path = str(script.relative_to(folder) if is_inside else script)
        launch = self.launch([sys.executable, *python_arguments(script, path, name=path)], folder)
        return launch.with_variables({"PYTHONPATH": os.curdir}) if is_inside else launch


def program_named(name: str, settings: Settings, stack: ExitStack) -> Runnable:
    """Any program, which can be run until `stack` is closed. An error says which it was."""
    try:
        return stack.enter_context(build_folder(settings)).prepare(name)
    except NoProgramError as error:
        raise NoProgramError(f"cannot check {name}: {error}") from None
    except CompileError as error:
        named = CompileError(f"cannot build {name}: {error}")
        for line in error_lines(error.errors):
            named.add_note(line)
        raise named from None


def path_of(name: str) -> Path | None:
    """The file or folder of that name. If there is none, the name is taken for a command."""
    path = os.path.expanduser(name)  # noqa: PTH111 (pathlib raises for an unknown user)
    return Path(path) if os.path.exists(path) else None  # noqa: PTH110 (and for a long command)


def is_folder_or_archive(path: Path) -> bool:
    return path.is_dir() or kinds.is_archive(path)


def _built(project: Project, is_folder: bool) -> Path:
    try:
        return project.build()
    except CompileError as error:
        if is_folder or not _LACKS_A_FILE.search(error.errors):
            raise
        advice = "if it is one of several files, give their folder"
        raise CompileError(f"{advice}: {error}", error.errors) from None
