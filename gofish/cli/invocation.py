"""Commands that are printed to be pasted."""

import re
import shlex
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path


def this_program() -> str:
    """How to start it again, even if it is not on the PATH, as after `make play`."""
    script = Path(sys.argv[0]).absolute()
    if script.stem != "gofish":
        return pasteable([sys.executable, "-m", "gofish"])
    found = shutil.which("gofish")  # on Windows, with .EXE after it
    return "gofish" if found and Path(found).parent == script.parent else pasteable([str(script)])


def pasteable(argv: Iterable[str]) -> str:
    """A command line, quoted for this system's shell."""
    if sys.platform != "win32":
        return shlex.join(argv)
    return " ".join(word if re.fullmatch(r"[\w.:\\/-]+", word) else f'"{word}"' for word in argv)
