"""The child process of `reading`. Given a root and files in it, it prints their facts as JSON."""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from gofish.grading.smells import python
from gofish.grading.smells.facts import Facts, Place
from gofish.harness.programs.compiler import CPP, LANGUAGES
from gofish.harness.programs.finding import Code
from gofish.harness.programs.headers import header_folders
from gofish.harness.programs.kinds import is_header, is_python, is_source
from gofish.system.limits import MIB


def read_facts(code: Code) -> Facts:
    for file in code.files:
        if (code.root / file).stat().st_size > MIB:
            return Facts(unparsed=[Place(str(file), 1, "it is larger than 1 MiB")])
    facts = Facts()
    sources = list(filter(is_source, code.files))
    headers = list(filter(is_header, code.files))
    if sources or headers:
        _read_c_family(facts, code, sources or headers)
    for script in filter(is_python, code.files):
        python.read(facts, str(script), (code.root / script).read_bytes())
    return facts


def _read_c_family(facts: Facts, code: Code, files: Sequence[Path]) -> None:
    """A header, or a source that another includes, counts once, where it is included."""
    from gofish.grading.smells.c_family import ParsedSource  # Python is read without libclang

    parsed = {}
    for file in files:
        language = LANGUAGES.get(file.suffix.lower(), CPP)
        parsed[file] = ParsedSource(code.root, file, language, header_folders(code))
    included = {file for source in parsed.values() for file in source.includes}
    places: dict[tuple[str, object], Place] = {}
    for file, source in parsed.items():
        if file not in included:
            facts.unparsed += source.errors
            places |= {(kind, key): place for kind, key, place in source.facts()}
    for (kind, _), place in places.items():
        getattr(facts, kind).append(place)


if __name__ == "__main__":
    root, *names = map(Path, sys.argv[1:])
    print(json.dumps(asdict(read_facts(Code(root, names)))))
