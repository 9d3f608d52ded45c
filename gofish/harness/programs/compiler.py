"""Calling the C or the C++ compiler."""

import os
import re
import shlex
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gofish.errors import BuildError
from gofish.system.blame import ProgramError
from gofish.system.limits import Budget, Limit
from gofish.system.processes import Finished, Launch

if TYPE_CHECKING:
    from gofish.system.confinement import Confinement

COMPILE_SECONDS = 30
COMPILE_MEGABYTES = 2048
SIGNED_CHAR = "-fsigned-char"  # as on most machines, though not on ARM Linux
IN_ENGLISH = {"LC_ALL": "C", "LANGUAGE": "C"}
LENIENT = (  # newer compilers make errors of these, which older ones let pass
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-return-mismatch",
)
# A linker's own complaint does not say "error", and the line that does says nothing.
_CAUSE = re.compile("error: (?!ld returned|linker command)| of `| to `")


class CompileError(ProgramError):
    """The sources are at fault. `errors` is what the compiler said."""

    def __init__(self, cause: str, errors: bytes = b"") -> None:
        super().__init__(cause)
        self.errors = errors


class Language(NamedTuple):
    name: str
    usual_compiler: str
    compiler_variable: str
    flags_variable: str
    preprocessed_suffix: str
    warning_flags: Sequence[str]
    dialects: Sequence[Sequence[str]]
    """These are tried in turn, as no one standard takes both the C of 1979 and that of today."""

    def compiler(self) -> list[str]:
        """The command in CC or CXX, or else gcc or g++, with the program's full path."""
        usual, variable = self.usual_compiler, self.compiler_variable
        name, *arguments = _arguments_in(variable) or [usual]
        if path := shutil.which(name):
            return [os.path.abspath(path), *arguments]  # noqa: PTH100 (a link's name can matter)
        raise BuildError(
            f"no compiler called {name}: install {usual} or clang (Debian and Ubuntu:"
            f" apt install {usual}; macOS: xcode-select --install), or name one in {variable}"
        )

    def users_flags(self) -> list[str]:
        return _arguments_in(self.flags_variable)

    def toolchain(self) -> object:
        """The compiler, the time of its last change, and the user's flags: a key for the cache."""
        command = self.compiler()
        return command, Path(command[0]).stat().st_mtime_ns, self.users_flags()


C = Language(
    name="c",
    usual_compiler="gcc",
    compiler_variable="CC",
    flags_variable="CFLAGS",
    preprocessed_suffix=".i",
    warning_flags=(),  # with more, old C would draw dozens
    dialects=(
        ("-std=gnu17", *LENIENT),
        ("-std=gnu17", *LENIENT, "-include", "stdbool.h"),
        ("-std=gnu2x",),
        ("-std=gnu89",),
    ),
)
CPP = Language(
    name="c++",
    usual_compiler="g++",
    compiler_variable="CXX",
    flags_variable="CXXFLAGS",
    preprocessed_suffix=".ii",
    warning_flags=("-Wall", "-Wno-sign-compare"),
    dialects=(
        ("-std=gnu++17",),
        ("-std=gnu++20", "-include", "unistd.h"),
        ("-std=gnu++2b", "-include", "unistd.h"),  # C++23, by the name that older compilers know
    ),
)
LANGUAGES = {".c": C, ".cc": CPP, ".cpp": CPP, ".cxx": CPP, ".c++": CPP}


class Tools(NamedTuple):
    """Runs the compiler and its companions, under limits and with their messages in English."""

    environment: Mapping[str, str] = os.environ
    budget: Budget | None = None
    confinement: "Confinement | None" = None

    def run(self, argv: Sequence[str], folder: Path) -> Finished:
        launch = Launch(
            argv,
            environment={**self.environment, **IN_ENGLISH},
            seconds=COMPILE_SECONDS,
            folder=folder,
            megabytes=COMPILE_MEGABYTES,
            budget=self.budget,
            confinement=self.confinement,
        )
        return launch.run()

    def compile(self, language: Language, arguments: Sequence[str], folder: Path) -> Finished:
        """Run the compiler, and raise `CompileError` if it fails."""
        done = self.run([*language.compiler(), *arguments, SIGNED_CHAR], folder)
        if done.limit not in (None, Limit.OUTPUT):
            raise CompileError("the compiler was stopped for using too much time, memory or disk")
        if done.status != 0:
            lines = done.errors.decode(errors="replace").splitlines() or ["the compiler failed"]
            causes = filter(_CAUSE.search, lines)
            raise CompileError(next(causes, lines[0]), done.errors)
        return done

    def system_folders(self, language: Language) -> list[str]:
        """The folders in which the compiler looks for <name>."""
        done = self.compile(language, ["-x", language.name, "-E", "-v", os.devnull], Path())
        _, _, rest = os.fsdecode(done.errors).partition("<...> search starts here:")
        listing, _, _ = rest.partition("End of search list.")
        return [os.path.realpath(line.strip()) for line in listing.strip().splitlines()]


def _arguments_in(variable: str) -> list[str]:
    try:
        return shlex.split(os.environ.get(variable, ""))
    except ValueError as error:
        raise BuildError(f"{variable} cannot be split into words: {error}") from None
