"""From a program's files to its facts."""

from collections.abc import Sequence
from pathlib import Path

from clang.cindex import TranslationUnitLoadError

from gofish.grading.smells import python
from gofish.grading.smells.c_family import Unit
from gofish.grading.smells.facts import Facts, Place
from gofish.programs.compiler import CPP, LANGUAGES
from gofish.programs.finding import Code
from gofish.programs.kinds import is_header, is_other_code, is_python, is_source
from gofish.system.limits import MIB


def is_readable(code: Code) -> bool:
    return not all(map(is_other_code, code.files))


def facts_about(program: Code) -> Facts:
    """A header, or a source that another includes, counts where it is included."""
    root, code = program.root, [file for file in program.files if not is_other_code(file)]
    try:
        return _facts_in(root, code)
    except (TranslationUnitLoadError, UnicodeError) as error:  # this must never cost a score
        return Facts(unparsed=[Place(str(code[0]), 1, f"libclang could not read it: {error}")])


def _facts_in(root: Path, code: Sequence[Path]) -> Facts:
    facts = Facts()
    if large := [file for file in code if (root / file).stat().st_size > MIB]:
        return Facts(unparsed=[Place(str(large[0]), 1, "it is larger than 1 MiB")])
    scripts, headers = list(filter(is_python, code)), list(filter(is_header, code))
    folders = sorted({folder for header in headers for folder in header.parents})
    units = {
        file: Unit(root, file, LANGUAGES.get(file.suffix.lower(), CPP), folders)
        for file in list(filter(is_source, code)) or headers
    }
    included = {file for unit in units.values() for file in unit.includes}
    units = {file: unit for file, unit in units.items() if file not in included}
    found: dict[tuple[str, object], Place] = {}
    for unit in units.values():
        facts.unparsed += unit.errors
        found |= {(kind, key): place for kind, key, place in unit.facts()}
    for (kind, _), place in found.items():
        getattr(facts, kind).append(place)
    for script in scripts:
        python.read(facts, str(script), (root / script).read_bytes())
    return facts
