"""Building a student's C or C++, from one file or a folder, with the shim linked in."""

import os
import re
import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gofish.errors import BuildError
from gofish.system.compiler import FISH_C, SIGNED_CHAR, build_shim, compiler, in_english, words_in
from gofish.system.files import read_start
from gofish.system.limits import Budget, Limit
from gofish.system.processes import Finished, Launch

COMPILE_SECONDS = 30
COMPILE_MEGABYTES = 2048
MAX_FILES = 2000
HEADERS = (".h", ".hh", ".hpp", ".hxx", ".h++")
LITTER = (  # what tools and editors leave in a folder
    *("__MACOSX", "__pycache__", "CMakeFiles", "node_modules", "site-packages", "target", "venv"),
    *("tempCodeRunnerFile.c", "tempCodeRunnerFile.cpp", "tempCodeRunnerFile.py"),
)
# Newer compilers make errors of these, which older ones let pass.
OLD_HABITS = "implicit-function-declaration implicit-int int-conversion incompatible-pointer-types"
LENIENT = tuple(f"-Wno-{habit}" for habit in (*OLD_HABITS.split(), "return-mismatch"))


class Language(NamedTuple):
    name: str
    compiler_variable: str
    flags_variable: str
    dialects: Sequence[Sequence[str]]
    """These are tried in turn, as no one standard takes both the C of 1979 and that of today."""


C = Language(
    "c",
    "CC",
    "CFLAGS",
    (
        ("-std=gnu17", *LENIENT),
        ("-std=gnu17", *LENIENT, "-include", "stdbool.h"),
        ("-std=gnu2x",),
        ("-std=gnu89",),
    ),
)
CPP = Language(
    "c++", "CXX", "CXXFLAGS", (("-std=gnu++17",), ("-std=gnu++20", "-include", "unistd.h"))
)
LANGUAGES = {".c": C, ".cc": CPP, ".cpp": CPP, ".cxx": CPP, ".c++": CPP}


class CompileError(BuildError):
    """The sources are at fault. `errors` is what the compiler said."""

    def __init__(self, cause: str, errors: bytes = b"") -> None:
        super().__init__(cause)
        self.errors = errors


class Unit(NamedTuple):
    """One source file, compiled."""

    source: Path
    language: Language
    object_file: Path
    includes: set[Path]


class Project:
    """Sources compiled into `scratch`. Paths start from `folder`, as the compiler's messages do.

    A source that another includes is no unit of its own. The untouched starter is left out if
    there is any other work.
    """

    def __init__(
        self, files: Sequence[Path], folder: Path, scratch: Path, budget: Budget | None = None
    ) -> None:
        self._folder, self._scratch, self._budget = folder, scratch, budget
        headers = [file for file in files if file.suffix.lower() in HEADERS]
        root = Path(os.path.commonpath([file.parent for file in files]))
        above = {up for file in headers for up in file.parents if up.is_relative_to(root)}
        self._options = ["-w", *sorted(f"-I{up}" for up in above)]
        units, failures = [], {}
        for source in filter(is_source, files):
            try:
                units.append(self._compile(source, source.relative_to(root)))
            except CompileError as error:
                failures[source] = error
        self.includes = {path for unit in units for path in unit.includes}
        self.failures = {s: e for s, e in failures.items() if self._full(s) not in self.includes}
        units = [unit for unit in units if self._full(unit.source) not in self.includes]
        mains = [unit for unit in units if len(units) == 1 or self._has_main(unit)]
        self.helpers = [unit for unit in units if unit not in mains]
        work = [unit for unit in mains if not is_starter(self._full(unit.source))]
        self.mains = work if work or self.failures else mains

    def link(self, main: Unit, target: Path) -> None:
        """Link a unit with all the helpers. If it is no main, the linker will say so."""
        units = [main, *(unit for unit in self.helpers if unit != main)]
        language = CPP if any(unit.language == CPP for unit in units) else C
        objects = [_as_argument(unit.object_file) for unit in units]
        words = ["-o", str(target), *objects, str(build_shim()), "-lm"]
        if sys.platform == "linux" and not words_in(language.flags_variable):
            with suppress(CompileError):  # linked statically if it can be, it starts much sooner
                return self._run_compiler(language, ["-static"], words, self._scratch)
        return self._run_compiler(language, (), words, self._scratch)

    def _compile(self, source: Path, name: Path) -> Unit:
        if read_start(self._full(source), 2) in (BOM_UTF16_LE, BOM_UTF16_BE):
            raise CompileError(f"{source} is saved as UTF-16; save it as UTF-8")
        languages = (C, CPP) if source.suffix == ".C" else (LANGUAGES[source.suffix.lower()],)
        object_file, rule = Path(f"{name}.o"), self._scratch / "includes"
        (self._scratch / name).parent.mkdir(parents=True, exist_ok=True)
        files = [_as_argument(source), "-o", str(self._scratch / object_file), "-MF", str(rule)]
        failures = []
        for language in languages:  # FISH.C is C on DOS, but C++ to gcc
            words = [*self._options, "-MMD", "-MT", "unit", "-c", "-x", language.name, *files]
            for dialect in language.dialects:
                try:
                    self._run_compiler(language, dialect, words, self._folder)
                except CompileError as error:
                    if not error.errors:  # it was stopped, and would be again
                        raise
                    failures.append(error)
                else:
                    read = set(map(self._full, _files_in_rule(rule))) - {self._full(source)}
                    return Unit(source, language, object_file, read)
        raise min(failures, key=lambda failure: failure.errors.count(b"error"))

    def _has_main(self, unit: Unit) -> bool:
        symbols = self._run(["nm", "-gP", _as_argument(unit.object_file)], self._scratch).output
        return bool(re.search(rb"(?m)^_?main T ", symbols))

    def _run_compiler(
        self, language: Language, dialect: Sequence[str], words: Sequence[str], folder: Path
    ) -> None:
        flags = [*dialect, *words_in(language.flags_variable), SIGNED_CHAR]
        done = self._run([*compiler(language.compiler_variable), *flags, *words], folder)
        if done.limit not in (None, Limit.OUTPUT):
            raise CompileError("the compiler was stopped for using too much time, memory or disk")
        if done.status != 0:
            lines = done.errors.decode(errors="replace").splitlines() or ["the compiler failed"]
            causes = (line for line in lines if re.search("error| of `| to `", line))
            raise CompileError(next(causes, lines[0]), done.errors)

    def _run(self, words: Sequence[str], folder: Path) -> Finished:
        settings = in_english() | {"TMPDIR": str(self._scratch)}
        environment = {os.fsencode(name): os.fsencode(value) for name, value in settings.items()}
        return Launch(
            words, environment, COMPILE_SECONDS, folder, COMPILE_MEGABYTES, self._budget
        ).run()

    def _full(self, path: Path) -> Path:
        return (self._folder / path).resolve()


def files_in(folder: Path) -> list[Path]:
    """All but the litter. A folder that cannot be read is an error, as it may hold the work."""

    def fail(error: OSError) -> None:
        raise error

    files: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = [name for name in folders if not is_litter(name)]
        files += [Path(parent, name) for name in names if not is_litter(name)]
        if len(files) > MAX_FILES:
            raise CompileError(f"it has more than {MAX_FILES} files")
    return sorted(file for file in files if file.is_file())


def is_litter(name: str) -> bool:
    return name.startswith(".") or name in LITTER


def work_in(folder: Path) -> list[Path]:
    """A folder's files without its tests, which may have a main of their own."""
    files = files_in(folder)
    return [file for file in files if {"test", "tests"}.isdisjoint(file.relative_to(folder).parts)]


def is_source(path: Path) -> bool:
    return path.suffix.lower() in LANGUAGES


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def is_starter(path: Path) -> bool:
    """Whether a file is legacy/fish.c, but for white space."""
    text = path.read_text("utf-8-sig", errors="replace")
    return text.split() == FISH_C.read_text("utf-8").split()


def _as_argument(path: Path) -> str:
    """With ./ in front, a name cannot be taken for an option."""
    return f"./{path}" if str(path).startswith(("-", "@")) else str(path)


def _files_in_rule(rule: Path) -> list[Path]:
    """The files that the compiler read, which it lists as a rule for make."""
    text = os.fsdecode(rule.read_bytes()).removeprefix("unit:").replace("\\\n", " ")
    words = re.findall(r"(?:\\ |\S)+", text)
    return [Path(re.sub(r"\\([ #])|\$(\$)", r"\1\2", word)) for word in words]
