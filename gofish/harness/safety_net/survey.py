"""What of a folder goes into its copy: all of it, but for what is named here."""

from collections.abc import Collection
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from tempfile import gettempdir
from typing import NamedTuple

from gofish.harness.programs.copying import check_size
from gofish.harness.programs.kinds import CMAKE_CACHE, LEFT_BY_TOOLS
from gofish.system.files import TooLargeError, paths_under
from gofish.system.scratch import SCRATCH_PREFIX

PYTHONS_CACHE = "__pycache__"  # which Python writes of its own accord
VERSION_CONTROL = (".git", ".hg", ".svn")
MARKS_OF_AN_ENVIRONMENT = ("pyvenv.cfg", "conda-meta")
MARKS_OF_A_BUILD = (CMAKE_CACHE, "CACHEDIR.TAG")


class WhyLeftOut(StrEnum):
    INPUTS = "the inputs"
    HISTORY = "version control"
    TOO_LARGE = "too large to copy"
    NO_FILE = "no ordinary file"


class Survey(NamedTuple):
    """The paths start from `origin`."""

    origin: Path
    copied: list[Path]
    linked: list[Path]
    left_out: dict[Path, WhyLeftOut]

    @property
    def too_large(self) -> list[Path]:
        return [path for path, why in self.left_out.items() if why == WhyLeftOut.TOO_LARGE]


def survey_of(origin: Path, inputs: Path, named: Collection[Path] = ()) -> Survey:
    """Each folder of builds is copied if the copy is then still within its limits.

    A folder that holds one of the `named` paths is never left out. All three must be resolved.
    """
    survey = _survey_with(origin, inputs, named)  # with no folder of builds, to begin with
    wanted, tried = list(named), set[Path]()
    while untried := [path for path in survey.too_large if path not in tried]:
        tried.add(untried[0])
        with suppress(TooLargeError):
            survey = _survey_with(origin, inputs, [*wanted, origin / untried[0]])
            wanted.append(origin / untried[0])
    return survey


def _survey_with(origin: Path, inputs: Path, wanted: Collection[Path]) -> Survey:
    linked, left_out, sizes = [], {}, []

    def is_not_copied(path: Path) -> bool:
        if path.is_file():
            sizes.append(path.stat().st_size)
            return False
        if path.name == PYTHONS_CACHE or _is_our_scratch(path):
            return True
        if _is_an_environment(path):
            linked.append(path.relative_to(origin))
            return True
        if why := _why_left_out(path, inputs, wanted):
            left_out[path.relative_to(origin)] = why
        return bool(why)

    copied = paths_under(origin, is_not_copied)
    check_size(sizes)
    return Survey(origin, copied, sorted(linked), dict(sorted(left_out.items())))


def _why_left_out(path: Path, inputs: Path, wanted: Collection[Path]) -> WhyLeftOut | None:
    if not path.is_dir():
        return WhyLeftOut.NO_FILE
    if any(one.is_relative_to(path) for one in wanted):
        return None
    if path.resolve() == inputs:
        return WhyLeftOut.INPUTS
    if path.name in VERSION_CONTROL:
        return WhyLeftOut.HISTORY
    is_build = path.name in LEFT_BY_TOOLS or _holds_any(path, MARKS_OF_A_BUILD)
    return WhyLeftOut.TOO_LARGE if is_build else None


def _is_an_environment(path: Path) -> bool:
    return path.is_dir() and (
        path.name == "node_modules" or _holds_any(path, MARKS_OF_AN_ENVIRONMENT)
    )


def _is_our_scratch(path: Path) -> bool:
    return path.name.startswith(SCRATCH_PREFIX) and path.parent == Path(gettempdir()).resolve()


def _holds_any(folder: Path, names: Collection[str]) -> bool:
    return any((folder / name).exists() for name in names)
