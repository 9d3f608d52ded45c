"""What a file is, going by its name."""

from collections.abc import Iterable
from pathlib import Path

from gofish.programs.compiler import LANGUAGES
from gofish.programs.legacy import FISH_C

HEADERS = (".h", ".hh", ".hpp", ".hxx", ".h++")
OTHER_LANGUAGES = (".java", ".js", ".mjs", ".ts", ".rs", ".go", ".cs", ".rb", ".kt", ".swift")
LEFT_BY_TOOLS = (
    *("__MACOSX", "__pycache__", "CMakeFiles", "node_modules", "site-packages", "target", "venv"),
    *("tempCodeRunnerFile.c", "tempCodeRunnerFile.cpp", "tempCodeRunnerFile.py"),
)


def is_left_by_tools(name: str) -> bool:
    """Whether a file or folder is hidden, or is one that tools and editors leave behind."""
    return name.startswith(".") or name in LEFT_BY_TOOLS or name.endswith(".gch")


def is_test(file: Path) -> bool:
    """Tests may have a main of their own. The path starts inside the hand-in."""
    return not {"test", "tests"}.isdisjoint(file.parent.parts)


def is_source(file: Path) -> bool:
    return file.suffix.lower() in LANGUAGES


def is_header(file: Path) -> bool:
    return file.suffix.lower() in HEADERS


def is_python(file: Path) -> bool:
    return file.suffix.lower() == ".py"


def is_code(file: Path) -> bool:
    return is_source(file) or is_header(file) or is_python(file)


def is_archive(file: Path) -> bool:
    return file.name.lower().endswith((".zip", ".tar.gz", ".tgz"))


def is_other_code(file: Path) -> bool:
    """Code that is not built here: another language, or a source saved as in fish.cpp.txt."""
    if file.suffix.lower() == ".txt":
        return is_source(Path(file.stem)) or is_python(Path(file.stem))
    return file.suffix.lower() in OTHER_LANGUAGES


def is_starter(file: Path) -> bool:
    """Whether a file is legacy/fish.c, but for white space. This one has to read it."""
    if not is_source(file):
        return False
    return file.read_text("utf-8-sig", errors="replace").split() == FISH_C.read_text().split()


def is_mostly_starter(file: Path) -> bool:
    """Whether it still has more than half of the lines of legacy/fish.c."""
    starter, lines = (set(map(bytes.strip, f.read_bytes().splitlines())) for f in (FISH_C, file))
    return len(starter & lines) > len(starter) / 2


def holds_code(root: Path, files: Iterable[Path]) -> bool:
    """Whether there is any beside the starter."""
    code = (file for file in files if is_source(file) or is_python(file) or is_other_code(file))
    return any(not is_starter(root / file) for file in code)
