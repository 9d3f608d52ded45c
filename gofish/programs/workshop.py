"""The one route from a name to the programs that it holds."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from gofish.programs import kinds
from gofish.programs.compiler import COMPILE_MEGABYTES, CompileError
from gofish.programs.copying import clean_copy, files_in
from gofish.programs.legacy import build_shim
from gofish.programs.project import Project
from gofish.system.files import cause_of
from gofish.system.folders import cache_folder
from gofish.system.limits import Budget
from gofish.system.processes import Launch, StartError, split
from gofish.system.text import listed_briefly

DEFAULT_SECONDS = 3
DEFAULT_MEGABYTES = 1024
BUILD_SECONDS = 120
ONE_BY_ONE = "if this folder is a whole class, give each hand-in by itself, as in class/*"


class Settings(NamedTuple):
    """How programs are built, and what they may use."""

    seconds: float = DEFAULT_SECONDS
    megabytes: int = DEFAULT_MEGABYTES
    budget: float = inf
    """The seconds for all the building and running of one hand-in."""
    build: str | None = None
    run: str | None = None
    """With these commands, the hand-in is built and run by them."""
    links_shim: bool = True
    keeps_builds: bool = True


class ProgramKind(Enum):
    COMMAND = auto()
    EXECUTABLE = auto()
    PYTHON = auto()
    COMPILED = auto()


class Runnable(NamedTuple):
    """One program, ready to start."""

    kind: ProgramKind
    launch: Launch
    files: Sequence[Path] = ()
    """Those that it was built from or is run from. The one with the main comes first."""
    sources: Sequence[Path] = ()
    """Those files, and all else that they may use."""
    project: Project | None = None
    """For C and C++, the means to build it again."""


class Contents(NamedTuple):
    """What a name holds: at least one program. The paths start from `root`."""

    runnables: Sequence[Runnable]
    root: Path = Path()
    failures: Mapping[Path, CompileError] = {}
    others: Sequence[Path] = ()
    """Code that cannot be built here."""

    @property
    def is_from_a_folder(self) -> bool:
        """Whether the programs had to be looked for, in a folder or an archive."""
        return bool(self.runnables[0].files) and self.runnables[0].launch.folder == self.root


@contextmanager
def workshop(settings: Settings, parent: Path | None = None) -> Iterator["Workshop"]:
    """The programs that it prepares last only as long as it does."""
    with TemporaryDirectory(prefix="gofish-", dir=parent, ignore_cleanup_errors=True) as scratch:
        yield Workshop(Path(scratch).resolve(), settings)


class Workshop:
    """Prepares one hand-in. All that it and its programs write goes into `scratch`."""

    def __init__(self, scratch: Path, settings: Settings) -> None:
        self.empty_folder = scratch / "empty"
        self._scratch, self._settings = scratch, settings
        self._budget = Budget(settings.budget, scratch)
        for name in ("empty", "objects", "tmp"):
            (scratch / name).mkdir()

    def contents_of(self, name: str) -> Contents:
        """A folder, an archive, a source, an executable file, or else a command."""
        path = Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib raises for an unknown user)
        if self._settings.run:
            return self._built_by_command(self._copy(path), self._settings.run)
        if not (name and os.path.exists(path)):  # noqa: PTH110 (and for a long command)
            return Contents([Runnable(ProgramKind.COMMAND, self._launch(split(name), None))])
        if path.name == "__main__.py":
            path = path.parent
        if path.is_dir() or kinds.is_archive(path):
            root, files = self.files_of(path)
            return self._found_in(root, files, path, root)
        if kinds.is_source(path) or kinds.is_python(path):
            return self._found_in(*self.files_of(path), path, self.empty_folder)
        if not os.access(path, os.X_OK):
            raise StartError(
                f"{path.name} is no C, C++ or Python program; give its folder, or a command that"
                " runs it (in grading, --build and --run)"
            )
        launch = self._launch([str(path.absolute())], self.empty_folder)
        return Contents([Runnable(ProgramKind.EXECUTABLE, launch)])

    def files_of(self, path: Path) -> tuple[Path, list[Path]]:
        """A root, and the work in it. A single file stays beside whatever it includes."""
        if not (path.is_dir() or kinds.is_archive(path)):
            return path.absolute().parent, [Path(path.name)]
        root = self._copy(path)
        return root, _work_in(root)

    def _copy(self, path: Path) -> Path:
        try:
            return clean_copy(path, self._scratch / "files")
        except Exception as error:  # a damaged archive can raise almost anything
            raise StartError(f"cannot read {path.name or path}: {cause_of(error)}") from None

    def _found_in(self, root: Path, files: list[Path], origin: Path, folder: Path) -> Contents:
        """A program for each main and each script. They will run in `folder`."""
        cache = cache_folder() if self._settings.keeps_builds else self._scratch / "cache"
        needs_shim = self._settings.links_shim and any(map(kinds.is_source, files))
        shim = [build_shim()] if needs_shim else []
        objects = self._scratch / "objects"
        project = Project(root, files, objects, cache, origin.resolve(), shim, self._budget)
        scripts = list(filter(kinds.is_python, files))
        others = [file for file in files if kinds.is_other_code(file) or kinds.is_archive(file)]
        runnables, failures = self._compiled(project, bool(scripts or others), folder)
        runnables += [self._python(root, one, scripts, folder) for one in _entry_points(scripts)]
        if not runnables:
            raise next(iter(failures.values()), None) or _nothing_to_run(others)
        return Contents(runnables, root, failures, others)

    def _compiled(
        self, project: Project, has_other_work: bool, folder: Path
    ) -> tuple[list[Runnable], dict[Path, CompileError]]:
        """Each main is linked with all the units that have none.

        The untouched starter is a program only if there is no other work, working or not.
        """
        units, failures = project.compile_all()
        mains = [unit for unit in units if len(units) == 1 or project.has_main(unit)]
        helpers = [unit for unit in units if unit not in mains]
        work = [unit for unit in mains if not kinds.is_starter(project.root / unit.source)]
        if work or failures or has_other_work:
            mains = work
        runnables = []
        for parts in [[main, *helpers] for main in mains] or filter(None, [helpers]):
            try:
                launch = self._launch([str(project.linked(parts))], folder)
            except CompileError as error:
                failures[parts[0].source] = _with_tip(error, project, len(mains))
            else:
                files = [unit.source for unit in parts]
                sources = sorted(set(files).union(*(unit.includes for unit in parts)))
                runnables.append(Runnable(ProgramKind.COMPILED, launch, files, sources, project))
        return runnables, failures

    def _python(self, root: Path, script: Path, scripts: list[Path], folder: Path) -> Runnable:
        """A package is run as one, so that its relative imports work."""
        home, words, search = (root / script).parent, [str(root / script)], [root]
        if script.name == "__main__.py":
            words, search = ["-P", "-m", _package_name(home, root)], [home.parent, home, root]
        launch = self._launch([sys.executable, *words], folder)
        variables = {"PYTHONDONTWRITEBYTECODE": "1"}
        if folder == root:
            variables["PYTHONPATH"] = os.pathsep.join(map(str, search))
        return Runnable(ProgramKind.PYTHON, launch.with_variables(variables), [script], scripts)

    def _built_by_command(self, root: Path, run: str) -> Contents:
        sources = list(filter(kinds.is_code, _work_in(root)))
        if build := self._settings.build:
            launch = self._launch(split(build), root)
            done = launch._replace(seconds=BUILD_SECONDS, megabytes=COMPILE_MEGABYTES).run()
            if done.status != 0:
                how = "was stopped by a limit" if done.limit else f"ended with status {done.status}"
                raise CompileError(f"`{build}` {how}", done.errors or done.output)
        launch = self._launch(split(run), root)
        return Contents([Runnable(ProgramKind.COMMAND, launch, (), sources)], root)

    def _launch(self, words: Sequence[str], folder: Path | None) -> Launch:
        environment = os.environ | {"TMPDIR": str(self._scratch / "tmp")}
        seconds, megabytes = self._settings.seconds, self._settings.megabytes
        return Launch(words, environment, seconds, folder, megabytes, self._budget)


def _work_in(root: Path) -> list[Path]:
    return [file for file in files_in(root) if not kinds.is_test(file)]


def _entry_points(scripts: list[Path]) -> list[Path]:
    """The scripts that could be a program. A package with a `__main__.py` has only that one."""
    packages = {script.parent for script in scripts if script.name == "__main__.py"}
    entries = [s for s in scripts if s.name == "__main__.py" or packages.isdisjoint(s.parents)]
    return sorted(entries, key=lambda script: len(script.parts))


def _package_name(home: Path, root: Path) -> str:
    """Its own, unless Python would take that for something else. Then a link gives it another."""
    name = home.name
    is_taken = name == "gofish" or (home / f"{name}.py").exists()
    if name.isidentifier() and ((home / "__init__.py").exists() or not is_taken):
        return name
    alias = f"_package_{len(list(root.iterdir()))}"
    (root / alias).symlink_to(home)
    return alias


def _with_tip(error: CompileError, project: Project, mains: int) -> CompileError:
    if mains > 1:
        return CompileError(f"it has several mains; {ONE_BY_ONE}: {error}", error.errors)
    if len(project.files) == 1:
        tip = "if it is one of several files, give their folder"
        return CompileError(f"{tip}: {error}", error.errors)
    return error


def _nothing_to_run(others: Sequence[Path]) -> CompileError:
    names = listed_briefly(others)
    if sum(map(kinds.is_archive, others)) > 1:
        return CompileError(f"it holds {names}; {ONE_BY_ONE}")
    if others:
        return CompileError(
            f"{names} cannot be built here; give a command that runs it (in grading, --build and"
            " --run), or rename it"
        )
    return CompileError("it has no .c, .cpp or .py file outside tests/, target/ and the like")
