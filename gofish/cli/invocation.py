"""How this gofish was started, for commands that are printed to be pasted."""

import shlex
import shutil
import sys
from pathlib import Path


def this_program() -> str:
    """How to start it again, even if it is not on the PATH, as after `make play`."""
    script = Path(sys.argv[0]).absolute()
    if script.name != "gofish":
        return f"{shlex.quote(sys.executable)} -m gofish"
    return "gofish" if shutil.which("gofish") == str(script) else shlex.quote(str(script))
