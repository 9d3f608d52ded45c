"""From a program's files to its facts."""

from collections.abc import Sequence
from pathlib import Path

from gofish.grading.smells import c_family, python
from gofish.grading.smells.facts import Facts, Place
from gofish.parity.sources import (
    CPP,
    HEADERS,
    LANGUAGES,
    C,
    is_python,
    is_source,
    is_starter,
    work_in,
)
from gofish.system.files import cause_of, read_start
from gofish.system.limits import MIB


def code_in(folder: Path) -> list[Path]:
    """Its C, C++ and Python, but for tests, and for the untouched starter beside other work."""
    code = [file for file in work_in(folder) if is_code(file)]
    work = [file for file in code if not (is_source(file) and is_starter(file))]
    return work if any(file.suffix.lower() not in HEADERS for file in work) else code


def is_code(file: Path) -> bool:
    return is_source(file) or is_python(file) or file.suffix.lower() in HEADERS


def facts_about(files: Sequence[Path]) -> Facts:
    facts, texts = Facts(), {}
    for file in files:
        try:
            texts[file] = read_start(file, MIB + 1)
        except OSError as error:
            facts.unparsed.append(Place(str(file), 1, cause_of(error)))
    languages = {LANGUAGES.get(file.suffix.lower()) for file in files}
    headers_are = C if C in languages and CPP not in languages else CPP
    loops = {name for text in texts.values() for name in c_family.loop_macros(text)}
    for file, text in texts.items():
        if len(text) > MIB:
            facts.unparsed.append(Place(str(file), 1, "it is larger than 1 MiB"))
        elif is_python(file):
            python.read(facts, str(file), text)
        else:
            is_cpp = LANGUAGES.get(file.suffix.lower(), headers_are) == CPP
            c_family.read(facts, str(file), text, is_cpp, loops)
    return facts
