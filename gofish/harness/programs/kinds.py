"""What kind of file or folder a path names."""

import tarfile
import zlib
from pathlib import Path

from gofish.harness.programs.compiler import LANGUAGES
from gofish.harness.programs.legacy import FISH_C
from gofish.system.files import read_start

HEADERS = (".h", ".hh", ".hpp", ".hxx", ".h++")
OTHER_LANGUAGES = (
    ".adb", ".cs", ".dart", ".f90", ".go", ".hs", ".java", ".jl", ".js", ".kt", ".lua", ".mjs",
    ".ml", ".nim", ".pas", ".php", ".pl", ".rb", ".rs", ".scala", ".swift", ".ts", ".zig",
)  # fmt: skip
LEFT_BY_TOOLS = (
    "__MACOSX", "__pycache__", "CMakeFiles", "node_modules", "site-packages", "target", "venv",
    "tempCodeRunnerFile.c", "tempCodeRunnerFile.cpp", "tempCodeRunnerFile.py",
)  # fmt: skip
CMAKE_CACHE = "CMakeCache.txt"  # tools have left all of a folder that holds this
MAX_STARTER_BYTES = 1024 * 1024


def is_hidden_or_left_by_tools(name: str) -> bool:
    return name.startswith(".") or name in LEFT_BY_TOOLS or name.endswith(".gch")


def is_source(file: Path) -> bool:
    return file.suffix.lower() in LANGUAGES


def is_header(file: Path) -> bool:
    return file.suffix.lower() in HEADERS


def is_python(file: Path) -> bool:
    return file.suffix.lower() == ".py"


def is_other_code(file: Path) -> bool:
    """Code that is not built here: another language, or a source saved as in fish.cpp.txt."""
    if file.suffix.lower() == ".txt":
        return is_source(Path(file.stem)) or is_python(Path(file.stem))
    return file.suffix.lower() in OTHER_LANGUAGES


def is_built_here(file: Path) -> bool:
    return is_source(file) or is_header(file) or is_python(file)


def is_code(file: Path) -> bool:
    return is_built_here(file) or is_other_code(file)


def is_archive(file: Path) -> bool:
    """A zip or a tar. Canvas renames a second fish.tar.gz to fish.tar-1.gz."""
    if file.name.lower().endswith((".zip", ".tar.gz", ".tgz")):
        return True
    try:
        return file.suffix.lower() == ".gz" and file.is_file() and tarfile.is_tarfile(file)
    except (OSError, EOFError, zlib.error):
        return False


def is_starter(file: Path) -> bool:
    """Whether a file has the text of legacy/fish.c, but for white space."""
    if not is_source(file):
        return False
    text = read_start(file, MAX_STARTER_BYTES).decode("utf-8-sig", errors="replace")
    return text.split() == FISH_C.read_text().split()
