"""Calling the C or the C++ compiler."""

import os
import re
import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gofish.errors import BuildError
from gofish.system.limits import Budget, Limit
from gofish.system.processes import Finished, Launch

COMPILE_SECONDS = 30
COMPILE_MEGABYTES = 2048
SIGNED_CHAR = "-fsigned-char"  # as on most machines, though not on ARM Linux
# Newer compilers make errors of these, which older ones let pass.
OLD_HABITS = "implicit-function-declaration implicit-int int-conversion incompatible-pointer-types"
LENIENT = tuple(f"-Wno-{habit}" for habit in (*OLD_HABITS.split(), "return-mismatch"))
# A linker's own complaint does not say "error", and the line that does says nothing.
_CAUSE = re.compile("error: (?!ld returned|linker command)| of `| to `")


class CompileError(BuildError):
    """The sources are at fault. `errors` is what the compiler said."""

    def __init__(self, cause: str, errors: bytes = b"") -> None:
        super().__init__(cause)
        self.errors = errors


class Language(NamedTuple):
    name: str
    usual_compiler: str
    compiler_variable: str
    flags_variable: str
    dialects: Sequence[Sequence[str]]
    """These are tried in turn, as no one standard takes both the C of 1979 and that of today."""

    def compiler(self) -> list[str]:
        """The command in CC or CXX, or else gcc or g++, with the program's full path."""
        usual, variable = self.usual_compiler, self.compiler_variable
        name, *arguments = _words_in(variable) or [usual]
        if path := shutil.which(name):
            return [os.path.abspath(path), *arguments]  # noqa: PTH100 (a link's name can matter)
        raise BuildError(
            f"no compiler called {name}: install {usual} or clang (Debian and Ubuntu:"
            f" apt install {usual}; macOS: xcode-select --install), or name one in {variable}"
        )

    def users_flags(self) -> list[str]:
        return _words_in(self.flags_variable)

    def toolchain(self) -> object:
        """All that a build depends on, beside its sources and our own flags."""
        command = self.compiler()
        return command, Path(command[0]).stat().st_mtime_ns, self.users_flags()

    def system_folders(self) -> tuple[str, ...]:
        """Where the compiler looks for <name>. Each ends in a slash."""
        said = self.compile(["-x", self.name, "-E", "-v", os.devnull], Path()).errors
        listing = os.fsdecode(said).partition("<...> search starts here:")[2].partition("End of")[0]
        return tuple(f"{os.path.normpath(line.strip())}/" for line in listing.strip().splitlines())

    def compile(self, words: Sequence[str], folder: Path, budget: Budget | None = None) -> Finished:
        done = run_tool([*self.compiler(), *words, SIGNED_CHAR], folder, budget)
        if done.limit not in (None, Limit.OUTPUT):
            raise CompileError("the compiler was stopped for using too much time, memory or disk")
        if done.status != 0:
            lines = done.errors.decode(errors="replace").splitlines() or ["the compiler failed"]
            causes = filter(_CAUSE.search, lines)
            raise CompileError(next(causes, lines[0]), done.errors)
        return done


C = Language(
    *("c", "gcc", "CC", "CFLAGS"),
    dialects=(
        ("-std=gnu17", *LENIENT),
        ("-std=gnu17", *LENIENT, "-include", "stdbool.h"),
        ("-std=gnu2x",),
        ("-std=gnu89",),
    ),
)
CPP = Language(
    *("c++", "g++", "CXX", "CXXFLAGS"),
    dialects=(("-std=gnu++17",), ("-std=gnu++20", "-include", "unistd.h")),
)
LANGUAGES = {".c": C, ".cc": CPP, ".cpp": CPP, ".cxx": CPP, ".c++": CPP}


def run_tool(words: Sequence[str], folder: Path, budget: Budget | None = None) -> Finished:
    """Run a compiler or one of its companions, with its messages in English."""
    environment = os.environ | {"LC_ALL": "C", "LANGUAGE": "C"}
    if budget:
        environment["TMPDIR"] = str(budget.folder)
    return Launch(words, environment, COMPILE_SECONDS, folder, COMPILE_MEGABYTES, budget).run()


def _words_in(variable: str) -> list[str]:
    try:
        return shlex.split(os.environ.get(variable, ""))
    except ValueError as error:
        raise BuildError(f"{variable} cannot be split into words: {error}") from None
