"""The rule that says which files of a folder are the program. Nothing is run to find that out.

Left out are hidden files, tests, documentation, what tools leave behind, and the untouched fish.c
if there is other code than headers. All the rest is one program, in one language, with one place
to start.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gofish.harness.programs import kinds
from gofish.system.blame import ProgramError
from gofish.system.text import listed_briefly

SET_ASIDE = ("test", "tests", "doc", "docs")  # such folders are copied, but not built
MARK_OF_DOXYGEN = "doxygen.css"
START_SCRIPTS = ("__main__.py", "main.py", "fish.py")
LEFT_OUT = "folders called tests, docs or target, and any with a CMakeCache.txt, are left out"
HEADERS_ALONE = "a header is not compiled by itself"


class NoProgramError(ProgramError):
    """The files do not make one program. The message says what to change."""


class SeveralProgramsError(NoProgramError):
    """There is more than one place at which the program could start."""


class Code(NamedTuple):
    """The code of a program. The paths start from `root`."""

    root: Path
    files: Sequence[Path]
    starters: Sequence[Path] = ()
    """The untouched copies of fish.c. They are among the files only if all else is headers."""

    @property
    def is_only_the_starter(self) -> bool:
        return bool(self.starters) and self.starters[0] in self.files

    @property
    def why_only_the_starter(self) -> str:
        has_headers = any(map(kinds.is_header, self.files))
        return f"{HEADERS_ALONE}, and {LEFT_OUT}" if has_headers else LEFT_OUT


def code_among(root: Path, files: Sequence[Path]) -> Code:
    code = list(filter(kinds.is_code, _not_set_aside(files)))
    starters = [file for file in code if kinds.is_starter(root / file)]
    work = [file for file in code if file not in starters]
    return Code(root, code if all(map(kinds.is_header, work)) else work, starters)


def archives_for_code(root: Path, files: Sequence[Path]) -> list[Path]:
    """The archives in a folder that has no code of its own. Its work must be in those."""
    code = code_among(root, files)
    if code.files != code.starters:
        return []
    return [file for file in _not_set_aside(files) if kinds.is_archive(root / file)]


def program_among(root: Path, files: Sequence[Path]) -> Code:
    """The code, which must be all C and C++, or all Python."""
    if archives := archives_for_code(root, files):
        raise SeveralProgramsError(
            f"it holds {listed_briefly(archives)} in place of code; unpack the one that is meant"
        )
    code = code_among(root, files)
    if not code.files:
        raise NoProgramError(f"it has no file that ends in .c, .cpp or .py; {LEFT_OUT}")
    if others := [file for file in code.files if kinds.is_other_code(file)]:
        raise NoProgramError(
            f"only C, C++ and Python are built here, and it holds {listed_briefly(others)}; rename"
            " or remove that, move it into tests, or give a command that runs it (in grading,"
            " --build and --run)"
        )
    scripts = [file for file in code.files if kinds.is_python(file)]
    c_family = [file for file in code.files if not kinds.is_python(file)]
    if scripts and c_family:
        raise NoProgramError(
            f"it holds both Python ({listed_briefly(scripts)}) and C or C++"
            f" ({listed_briefly(c_family)}); remove one, or move it into tests"
        )
    return code


def start_script(code: Code) -> Path:
    """The script at which a Python program starts."""
    if len(code.files) == 1:
        return code.files[0]
    starts = [script for script in code.files if script.name.lower() in START_SCRIPTS]
    if not starts:
        raise SeveralProgramsError(
            f"it could start at any of {listed_briefly(code.files)}; call the right one main.py"
        )
    if len(starts) > 1:
        raise SeveralProgramsError(
            f"it could start at any of {listed_briefly(starts)}; rename or remove all but one, or"
            " move them into tests"
        )
    return starts[0]


def require_one_main(code: Code, mains: Sequence[Path], compiled: Sequence[Path]) -> None:
    """`mains` are the sources that have one, and `compiled` all that the compiler has read."""
    if len(mains) > 1:
        raise SeveralProgramsError(
            f"{listed_briefly(mains)} each have a main; remove all but one, or move them into tests"
        )
    if mains:
        return
    causes = [f"there is no main in {listed_briefly(compiled)}"] if compiled else []
    if unread := [file for file in code.files if file not in compiled]:
        causes.append(f"{HEADERS_ALONE}, and no source includes {listed_briefly(unread)}")
    if code.starters:
        causes.append(
            f"{code.starters[0]} was left out, as it is untouched and there is other code"
        )
    elif not unread:
        causes.append("give the folder that holds the whole program")
    raise NoProgramError("; ".join(causes))


def _not_set_aside(files: Sequence[Path]) -> list[Path]:
    """The files that lie in no subfolder of tests or of documentation."""
    from_doxygen = {file.parent for file in files if file.name == MARK_OF_DOXYGEN}

    def is_set_aside(folder: Path) -> bool:
        return folder.name.lower() in SET_ASIDE or folder in from_doxygen

    return [file for file in files if not any(map(is_set_aside, file.parents[:-1]))]
