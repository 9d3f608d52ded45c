"""The one route from a name on the command line to a program that can be started."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from gofish.errors import BuildError
from gofish.programs import kinds
from gofish.programs.compiler import COMPILE_MEGABYTES, COMPILE_SECONDS, CompileError, Tools
from gofish.programs.copying import clean_copy, files_in
from gofish.programs.finding import Code, NoProgramError, code_among, program_among, start_script
from gofish.programs.legacy import build_shim
from gofish.programs.project import Project
from gofish.system.files import cause_of
from gofish.system.folders import PACKAGE
from gofish.system.limits import Budget, require_room
from gofish.system.processes import Finished, Launch, split
from gofish.system.text import listed_briefly

DEFAULT_SECONDS = 3
DEFAULT_MEGABYTES = 1024
BUILD_SECONDS = 120
_LACKS_A_FILE = re.compile(rb"No such file|file not found|[Uu]ndefined (reference|symbol)")


class Settings(NamedTuple):
    """How programs are built, and what they may use."""

    seconds: float = DEFAULT_SECONDS
    megabytes: int = DEFAULT_MEGABYTES
    budget: float = inf
    """The seconds for all the building and running of one program."""
    build: str | None = None
    run: str | None = None
    """With these commands, the program is built and run by them."""
    links_shim: bool = True
    keeps_builds: bool = True


class ProgramKind(Enum):
    COMMAND = auto()
    EXECUTABLE = auto()
    PYTHON = auto()
    COMPILED = auto()


class Runnable(NamedTuple):
    """A program that is ready to start."""

    kind: ProgramKind
    launch: Launch
    code: Code | None = None
    project: Project | None = None
    """For C and C++, the means to build it again."""
    notes: Sequence[str] = ()
    """For a folder, a sentence that says which of its files were used."""


@contextmanager
def build_folder(settings: Settings, parent: Path | None = None) -> Iterator["BuildFolder"]:
    """A temporary `BuildFolder`. Its program can be run only until the `with` ends."""
    with TemporaryDirectory(prefix="gofish-", dir=parent, ignore_cleanup_errors=True) as scratch:
        yield BuildFolder(Path(scratch).resolve(), settings)


class BuildFolder:
    """The scratch folder in which one program is copied, built and run."""

    def __init__(self, scratch: Path, settings: Settings) -> None:
        self.empty_folder = scratch / "empty"
        self._scratch = scratch
        self._settings = settings
        self._budget = Budget(settings.budget, scratch)
        self._environment = os.environ | {"TMPDIR": str(scratch / "tmp")}
        for name in ("empty", "build", "tmp"):
            (scratch / name).mkdir()

    def prepare(self, name: str) -> Runnable:
        """The program in a folder, an archive, a source or an executable; or else a command."""
        try:
            return self._prepare(name)
        except (BuildError, OSError):
            require_room(self._scratch)  # on a full disk, right work fails too
            raise

    def _prepare(self, name: str) -> Runnable:
        path = Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib raises for an unknown user)
        if self._settings.run:
            return self._built_by_command(self._copy(path), self._settings.run)
        if not (name and os.path.exists(path)):  # noqa: PTH110 (and for a long command)
            return Runnable(ProgramKind.COMMAND, self._launch(split(name), None))
        if path.name == "__main__.py":
            path = path.parent
        if is_folder_or_archive(path) or kinds.is_source(path) or kinds.is_python(path):
            return self._from_code(self.code_of(path), path)
        if not os.access(path, os.X_OK):
            raise NoProgramError(
                f"{path.name} is no C, C++ or Python program; give its folder, or a command that"
                " runs it (in grading, --build and --run)"
            )
        launch = self._launch([str(path.absolute())], self.empty_folder)
        return Runnable(ProgramKind.EXECUTABLE, launch)

    def code_of(self, path: Path) -> Code:
        """A folder or an archive is copied. A single file stays beside whatever it includes."""
        if is_folder_or_archive(path):
            root = self._copy(path)
            return program_among(root, files_in(root))
        return program_among(path.absolute().parent, [Path(path.name)])

    def run_own_module(self, module: str, arguments: Sequence[str]) -> Finished:
        """Run a module of this copy of gofish, with a compiler's time and outside the budget."""
        search = self._scratch / "modules"
        search.mkdir()
        (search / "gofish").symlink_to(PACKAGE)
        launch = self._launch([sys.executable, "-m", module, *arguments], search)
        launch = launch._replace(seconds=COMPILE_SECONDS, megabytes=DEFAULT_MEGABYTES, budget=None)
        return launch.with_variables({"PYTHONSAFEPATH": ""}).run()  # so -m looks there first

    def _copy(self, path: Path) -> Path:
        try:
            return clean_copy(path, self._scratch / "files")
        except Exception as error:  # a damaged archive can raise almost anything
            raise NoProgramError(f"cannot read {path.name or path}: {cause_of(error)}") from None

    def _from_code(self, code: Code, origin: Path) -> Runnable:
        is_folder = is_folder_or_archive(origin)
        folder = code.root if is_folder else self.empty_folder
        if kinds.is_python(code.files[0]):
            script = start_script(code)
            launch = self._python_launch(code.root, script, folder)
            notes = [f"It was run from {script}."] if is_folder else []
            return Runnable(ProgramKind.PYTHON, launch, code, notes=notes)
        project = self._project(code, origin)
        launch = self._launch([str(_built(project, is_folder))], folder)
        notes = [f"It was built from {listed_briefly(project.sources)}."] if is_folder else []
        return Runnable(ProgramKind.COMPILED, launch, code, project, notes)

    def _project(self, code: Code, origin: Path) -> Project:
        return Project(
            code,
            folder=self._scratch / "build",
            tools=Tools(self._environment, self._budget),
            libraries=[build_shim()] if self._settings.links_shim else [],
            origin=origin.resolve() if self._settings.keeps_builds else None,
        )

    def _python_launch(self, root: Path, script: Path, folder: Path) -> Launch:
        """A package is run as one, so that its relative imports work."""
        arguments, search = [str(root / script)], [root]
        if script.name == "__main__.py":
            package = (root / script).parent
            arguments = ["-P", "-m", _package_name(package)]
            search = [package.parent, package, root]
        variables = {"PYTHONDONTWRITEBYTECODE": "1"}
        if folder == root:
            variables["PYTHONPATH"] = os.pathsep.join(map(str, search))
        return self._launch([sys.executable, *arguments], folder).with_variables(variables)

    def _built_by_command(self, root: Path, run: str) -> Runnable:
        code = code_among(root, files_in(root))
        if build := self._settings.build:
            launch = self._launch(split(build), root)
            done = launch._replace(seconds=BUILD_SECONDS, megabytes=COMPILE_MEGABYTES).run()
            if done.status != 0:
                how = "was stopped by a limit" if done.limit else f"ended with status {done.status}"
                said = launch.without_folder(done.errors or done.output)
                raise CompileError(f"`{build}` {how}", said)
        return Runnable(ProgramKind.COMMAND, self._launch(split(run), root), code)

    def _launch(self, argv: Sequence[str], folder: Path | None) -> Launch:
        return Launch(
            argv,
            environment=self._environment,
            seconds=self._settings.seconds,
            folder=folder,
            megabytes=self._settings.megabytes,
            budget=self._budget,
        )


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


def _package_name(package: Path) -> str:
    """The folder's own name or, if Python would take that for something else, that of a link."""
    name = package.name
    is_taken = name == "gofish" or (package / f"{name}.py").exists()
    if name.isidentifier() and ((package / "__init__.py").exists() or not is_taken):
        return name
    link = package / "_package"
    link.symlink_to(package)
    return link.name
