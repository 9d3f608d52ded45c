"""Finding legacy/ and golden/, and compiling the C."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from gofish.errors import BuildError
from gofish.system.build_cache import cached

_PACKAGE = Path(__file__).resolve().parents[1]
IS_INSTALLED = (_PACKAGE / "data").is_dir()
_DATA = _PACKAGE / "data" if IS_INSTALLED else _PACKAGE.parent
FISH_C = _DATA / "legacy" / "fish.c"
SHIM_C = _DATA / "legacy" / "shim.c"
GOLDEN_FOLDER = _DATA / "golden"
DOCS_FOLDER = _DATA / "docs"

OLD_C = ("-std=gnu89", "-w")  # newer standards forbid implicit int and undeclared functions
SIGNED_CHAR = "-fsigned-char"  # as on most machines, though not on ARM Linux
CAN_PRELOAD = sys.platform == "linux"


def require_posix() -> None:
    if sys.platform == "win32":
        raise BuildError("running the C program needs a POSIX system; on Windows, try WSL")


def build_game(source: Path = FISH_C) -> Path:
    """The game linked with the shim: statically if it can be, as it then starts sooner."""
    flags = words_in("CFLAGS")
    return _cached([source, SHIM_C], flags, if_possible=[] if flags else ["-static"])


def build_shim() -> Path:
    """The shim, to link with. CFLAGS are meant for a program, so they are left out."""
    return _cached([SHIM_C], ["-c", "-fPIC"])


def build_preload() -> Path:
    """The shim as a shared library, for a program that comes ready-made."""
    return _cached([SHIM_C], ["-shared", "-fPIC"])


def toolchain(compiler_variable: str = "CC", flags_variable: str = "CFLAGS") -> object:
    """All that a build depends on, beside its sources."""
    command = compiler(compiler_variable)
    return (
        command,
        Path(command[0]).stat().st_mtime_ns,
        words_in(flags_variable),
        SHIM_C.read_bytes(),
    )


def compiler(variable: str = "CC") -> list[str]:
    """The command in CC or CXX, or else gcc or g++, with the program's full path."""
    require_posix()
    usual = "gcc" if variable == "CC" else "g++"
    name, *arguments = words_in(variable) or [usual]
    if path := shutil.which(name):
        return [os.path.abspath(path), *arguments]  # noqa: PTH100 (a link's name can matter)
    raise BuildError(
        f"no compiler called {name}: install {usual} or clang (Debian and Ubuntu:"
        f" apt install {usual}; macOS: xcode-select --install), or name one in {variable}"
    )


def in_english() -> dict[str, str]:
    """The environment, but with a tool's messages in the language that we can read."""
    return os.environ | {"LC_ALL": "C", "LANGUAGE": "C"}


def compile_c(sources: Sequence[Path], flags: Sequence[str], target: Path) -> None:
    command = [*compiler(), *flags, *OLD_C, SIGNED_CHAR, "-o", str(target), *map(str, sources)]
    done = subprocess.run(
        command, capture_output=True, text=True, errors="replace", env=in_english()
    )
    if done.returncode or not target.exists():
        lines = done.stderr.splitlines() or ["it made no program"]
        errors = [line for line in lines if "error" in line and "ld returned" not in line]
        cause = (errors or lines)[0]  # the linker's own complaint does not say "error"
        raise BuildError(f"{command[0]} could not compile {sources[0].name}: {cause}")


def _cached(sources: Sequence[Path], flags: Sequence[str], if_possible: Sequence[str] = ()) -> Path:
    def build(target: Path) -> list[Path]:
        try:
            compile_c(sources, [*flags, *if_possible], target)
        except BuildError:
            compile_c(sources, flags, target)
        return []  # their content is in the recipe, so all copies of gofish can share the build

    recipe = toolchain(), flags, if_possible, [path.read_bytes() for path in sources]
    return cached(sources[0].stem, recipe, build)


def words_in(variable: str) -> list[str]:
    try:
        return shlex.split(os.environ.get(variable, ""))
    except ValueError as error:
        raise BuildError(f"{variable} cannot be split into words: {error}") from None
