"""Building a student's C or C++, from one file or a folder."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import MappingProxyType

from gofish.errors import BuildError
from gofish.system.compiler import compiler, in_english, words_in
from gofish.system.files import read_start
from gofish.system.processes import Launch

COMPILE_SECONDS = 30
MAX_FILES = 2000
MAX_BYTES = 1024 * 1024
C, CPP = "CC", "CXX"
LANGUAGES = MappingProxyType({".c": C, ".cc": CPP, ".cpp": CPP, ".cxx": CPP, ".c++": CPP})
HEADERS = (".h", ".hh", ".hpp", ".hxx", ".h++")
FLAGS = MappingProxyType({C: "CFLAGS", CPP: "CXXFLAGS"})
# Tried in turn, since no one standard takes both the C of 1979 and that of today.
STANDARDS = MappingProxyType({C: ("gnu17", "gnu89"), CPP: ("gnu++17", "gnu++20")})
NOT_THE_GAME = ("__MACOSX", "CMakeFiles", "test", "tests")
MACHINE_TROUBLE = (b"No space left on device", b"Too many open files", b"Cannot allocate memory")
_INCLUDED = re.compile(rb'(?m)^[ \t]*#[ \t]*include[ \t]*"(?:[^"\n]*/)?([^"\n]+)"')


class CompileError(Exception):
    """A submission's sources are at fault. `errors` is what the compiler said."""

    def __init__(self, cause: str, errors: bytes = b"") -> None:
        super().__init__(cause)
        self.errors = errors


def files_in(folder: Path) -> list[Path]:
    files: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name[0] != "." and name not in NOT_THE_GAME]
        files += [Path(parent, name) for name in names if name[0] != "."]
        if len(files) > MAX_FILES:
            raise CompileError(f"it has more than {MAX_FILES} files")
    return sorted(file for file in files if file.is_file())


def language_of(path: Path) -> str | None:
    return LANGUAGES.get(path.suffix.lower())


def sources_among(files: Sequence[Path]) -> list[Path]:
    """The files to compile. One that another includes is compiled as part of that."""
    code = [file for file in files if language_of(file) or file.suffix.lower() in HEADERS]
    included = {name for file in code for name in _included_by(file)}
    return [file for file in code if language_of(file) and os.fsencode(file.name) not in included]


def include_folders(root: Path, files: Sequence[Path]) -> set[Path]:
    """Any folder from the root down to a header may be where an `#include` starts."""
    headers = [file for file in files if file.suffix.lower() in HEADERS]
    return {up for file in headers for up in file.parents if up.is_relative_to(root)}


def build(sources: Sequence[Path], scratch: Path, folders: Iterable[Path] = ()) -> Path:
    options = ["-w", *sorted(f"-I{folder}" for folder in folders)]
    objects = {source: scratch / f"{at}.o" for at, source in enumerate(sources)}
    used = [_compile(source, target, options, scratch) for source, target in objects.items()]
    _run(CPP if CPP in used else C, ["-o", scratch / "program", *objects.values(), "-lm"], scratch)
    return scratch / "program"


def _included_by(file: Path) -> list[bytes]:
    try:
        return _INCLUDED.findall(read_start(file, MAX_BYTES))
    except OSError:
        return []  # the compiler will say why


def _compile(source: Path, target: Path, options: Sequence[str], scratch: Path) -> str:
    """Return the language that it turned out to be: `FISH.C` is C on DOS, but C++ to gcc."""
    languages, failures = (C, CPP) if source.suffix == ".C" else (language_of(source) or C,), []
    path = os.path.join(os.curdir, source)  # noqa: PTH118 (with ./ no name reads as an option)
    for language in languages:
        words = [*options, "-x", "c" if language == C else "c++", "-c", path, "-o", str(target)]
        for standard in STANDARDS[language]:
            try:
                _run(language, words, scratch, f"-std={standard}")
                return language
            except CompileError as error:
                if not error.errors:
                    raise
                failures.append(error)
    raise min(failures, key=lambda failure: failure.errors.count(b"error"))


def _run(language: str, words: Sequence[str | Path], scratch: Path, *defaults: str) -> None:
    command = [*compiler(language), *defaults, *words_in(FLAGS[language]), *map(str, words)]
    settings = in_english() | {"TMPDIR": str(scratch)}
    environment = {os.fsencode(name): os.fsencode(value) for name, value in settings.items()}
    done = Launch(command, environment, COMPILE_SECONDS).run()
    if trouble := next((text for text in MACHINE_TROUBLE if text in done.errors), None):
        raise BuildError(f"cannot compile: {trouble.decode()}")
    if done.status is None and not done.has_flooded:
        raise CompileError(f"the compiler was stopped after {COMPILE_SECONDS} s")
    if done.status != 0:
        lines = done.errors.decode(errors="replace").splitlines() or ["the compiler failed"]
        causes = (line for line in lines if "error" in line or " of `" in line or " to `" in line)
        raise CompileError(next(causes, lines[0]), done.errors)
