"""The rule that says which files of a folder are the program. Nothing is run to find that out.

Left out are hidden files, tests, what tools leave behind, and the untouched fish.c if there is
other code. All the rest is one program, in one language, with one place to start.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gofish.harness.programs import kinds
from gofish.system.blame import ProgramError
from gofish.system.text import listed_briefly

START_SCRIPTS = ("__main__.py", "main.py", "fish.py")
LEFT_OUT = "folders called tests or target, and any with a CMakeCache.txt, are left out"


class NoProgramError(ProgramError):
    """The files do not make one program. The message says what to change."""


class SeveralProgramsError(NoProgramError):
    """There is more than one place at which the program could start."""


class Code(NamedTuple):
    """The code of a program. The paths start from `root`."""

    root: Path
    files: Sequence[Path]
    starters: Sequence[Path] = ()
    """The untouched copies of fish.c. They are among the files only if there is no other code."""

    @property
    def is_only_the_starter(self) -> bool:
        return bool(self.starters) and self.files == self.starters


def code_among(root: Path, files: Sequence[Path]) -> Code:
    code = [file for file in files if kinds.is_code(file) and not kinds.is_test(file)]
    starters = [file for file in code if kinds.is_starter(root / file)]
    work = [file for file in code if file not in starters]
    return Code(root, work or starters, starters)


def archives_for_code(root: Path, files: Sequence[Path]) -> list[Path]:
    """The archives in a folder that has no code of its own. Its work must be in those."""
    code = code_among(root, files)
    if code.files and not code.is_only_the_starter:
        return []
    return [file for file in files if kinds.is_archive(root / file) and not kinds.is_test(file)]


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


def require_one_main(code: Code, mains: Sequence[Path]) -> None:
    """`mains` are the C and C++ sources that have one."""
    if len(mains) > 1:
        raise SeveralProgramsError(
            f"{listed_briefly(mains)} each have a main; remove all but one, or move them into tests"
        )
    if not mains:
        advice = "give the folder that holds the whole program"
        if code.starters:
            advice = f"{code.starters[0]} was left out, as it is untouched and there is other code"
        raise NoProgramError(f"there is no main in {listed_briefly(code.files)}; {advice}")
