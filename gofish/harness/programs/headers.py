"""Where the compiler is to look for a program's headers, and which of them it has read."""

import os
import re
from pathlib import Path

from gofish.harness.programs.compiler import LANGUAGES, Tools
from gofish.harness.programs.finding import Code
from gofish.harness.programs.kinds import is_header, is_source

NAMESAKES = ".quoted"  # a folder of links, which is searched only for names in quotes


def header_folders(code: Code) -> list[Path]:
    """Each folder with a header in it or below it."""
    headers = filter(is_header, code.files)
    return sorted({folder for header in headers for folder in header.parents})


def search_flags(code: Code, tools: Tools) -> list[str]:
    """The flags with which any header is found, and none hides one of the system's.

    If one has such a name, as strings.h does, the program's folders are searched last. A link then
    lets "strings.h", in quotes, still mean the program's own.
    """
    namesakes = _namesakes(code, tools)
    for name, header in namesakes.items():
        link = code.root / NAMESAKES / name
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(code.root / header)
    option = "-idirafter" if namesakes else "-I"
    folders = [f"{option}{as_argument(folder)}" for folder in header_folders(code)]
    return [f"-iquote{NAMESAKES}", *folders]


def files_in_rule(rule_file: Path, root: Path) -> set[Path]:
    """The program's own files in a rule for make, as which the compiler lists all that it read."""
    text = os.fsdecode(rule_file.read_bytes()).removeprefix("unit:").replace("\\\n", " ")
    escaped_names = re.findall(r"(?:\\ |\S)+", text)
    names = [re.sub(r"\\([ #])|\$(\$)", r"\1\2", name) for name in escaped_names]
    top = root.resolve()
    own = [(top / name).resolve() for name in names if not name.startswith("/")]
    return {Path(os.path.relpath(file, top)) for file in own}


def as_argument(path: Path) -> str:
    """The path, with ./ in front if it could be taken for an option."""
    return f"./{path}" if str(path).startswith(("-", "@", "=")) else str(path)


def _namesakes(code: Code, tools: Tools) -> dict[Path, Path]:
    """The headers that can be included by the same name as one of the system's, by that name."""
    headers = list(filter(is_header, code.files))
    if not headers:
        return {}
    languages = {LANGUAGES[file.suffix.lower()] for file in code.files if is_source(file)}
    system = [Path(folder) for one in languages for folder in tools.system_folders(one)]
    namesakes = {}
    for header in headers:
        for name in (header.relative_to(folder) for folder in header.parents):
            if any((folder / name).exists() for folder in system):
                namesakes[name] = header
    return namesakes
