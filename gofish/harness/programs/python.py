"""How a Python program is started."""

import re
import sys
from pathlib import Path

from gofish.system.files import read_start
from gofish.system.limits import MIB

START_PYTHON = Path(__file__).resolve().with_name("start_python.py")
_RELATIVE_IMPORT = re.compile(rb"(?m)^(\xef\xbb\xbf)?[ \t]*from[ \t]*\.[\w. \t]*\bimport\b")


def python_arguments(script: Path, path: str, name: str) -> list[str]:
    """What follows `python`. From where it runs, the script is at `path`. Its argv[0] is `name`."""
    return ["-B", str(START_PYTHON), path, _package_of(script), name]


def _package_of(script: Path) -> str:
    """The name of the package that a script starts, if any: its folder's, unless that is taken."""
    if script.name != "__main__.py" and not _RELATIVE_IMPORT.search(read_start(script, MIB)):
        return ""
    folder, name = script.parent, script.parent.name
    hides_its_module = (folder / f"{name}.py").exists() and not (folder / "__init__.py").exists()
    is_taken = hides_its_module or name in sys.stdlib_module_names
    return name if name.isidentifier() and not is_taken else "_package"
