"""From a program's files to its facts."""

from collections.abc import Sequence
from pathlib import Path

from gofish.grading.smells import c_family, python
from gofish.grading.smells.facts import Facts, Place
from gofish.programs.compiler import CPP, LANGUAGES, C
from gofish.programs.kinds import is_code, is_header, is_python, is_starter
from gofish.system.files import cause_of, read_start
from gofish.system.limits import MIB


def facts_about(root: Path, files: Sequence[Path]) -> Facts:
    """Of the code among the files, but for the untouched starter if there is other work."""
    files = list(filter(is_code, files))
    work = [file for file in files if not is_starter(root / file)]
    if not all(map(is_header, work)):
        files = work
    facts, texts = Facts(), {}
    for file in files:
        try:
            texts[file] = read_start(root / file, MIB + 1)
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
