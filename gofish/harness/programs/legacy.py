"""Building our own C: fish.c and the shim."""

import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from gofish.errors import BuildError
from gofish.harness.programs.cache import as_cached_file, cached
from gofish.harness.programs.compiler import C, Tools
from gofish.system.blame import ProgramError
from gofish.system.folders import DATA

FISH_C = DATA / "legacy/fish.c"
SHIM_C = DATA / "legacy/shim.c"
OLD_C = ("-std=gnu89", "-w")  # newer standards forbid implicit int and undeclared functions
CAN_PRELOAD = sys.platform == "linux"


def build_game() -> Path:
    """The game linked with the shim: statically if it can be, as it then starts sooner."""
    flags = C.users_flags()
    return _cached([FISH_C, SHIM_C], flags, if_possible=[] if flags else ["-static"])


def build_shim() -> Path:
    """The shim, to link with. CFLAGS are meant for a program, so they are left out."""
    return _cached([SHIM_C], ["-c", "-fPIC"])


def build_preload() -> Path:
    """The shim as a shared library, for a program that comes ready-made."""
    return _cached([SHIM_C], ["-shared", "-fPIC"])


def compile_old_c(sources: Sequence[Path], flags: Sequence[str], target: Path) -> None:
    """Compile C of our own, by absolute paths. A failure is the machine's fault, no student's."""
    try:
        Tools().compile(C, [*flags, *OLD_C, "-o", str(target), *map(str, sources)], target.parent)
    except ProgramError as error:
        raise BuildError(f"cannot compile {sources[0].name}: {error}") from None


def _cached(sources: Sequence[Path], flags: Sequence[str], if_possible: Sequence[str] = ()) -> Path:
    def build() -> bytes:
        with TemporaryDirectory() as scratch:
            target = Path(scratch, "built")
            try:
                compile_old_c(sources, [*flags, *if_possible], target)
            except BuildError:
                compile_old_c(sources, flags, target)
            return target.read_bytes()

    # The recipe has no path in it, so all copies of gofish can share the build.
    recipe = C.toolchain(), flags, if_possible, [path.read_bytes() for path in sources]
    return as_cached_file(cached(recipe, recipe, build))
