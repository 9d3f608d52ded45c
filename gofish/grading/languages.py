"""The languages that grading builds and runs by itself."""

from enum import StrEnum
from pathlib import Path

from gofish.harness.programs import kinds
from gofish.harness.programs.compiler import CPP, LANGUAGES
from gofish.harness.programs.finding import Code
from gofish.harness.programs.project import Project


class LanguageName(StrEnum):
    C = "C"
    CPP = "C++"
    PYTHON = "Python"


def languages_in(code: Code) -> set[LanguageName]:
    """Those of its sources, going by the ends of their names."""
    return set(filter(None, map(_language_of_file, code.files)))


def language_of(code: Code) -> LanguageName | None:
    """The program's one language, if it has one of these. C with C++ counts as C++."""
    languages = languages_in(code)
    if any(map(kinds.is_other_code, code.files)):
        return None
    if languages == {LanguageName.C, LanguageName.CPP}:
        return LanguageName.CPP
    return languages.pop() if len(languages) == 1 else None


def language_built(project: Project) -> LanguageName:
    """Only the compiler can tell whether FISH.C is C or C++."""
    return LanguageName.CPP if project.language == CPP else LanguageName.C


def _language_of_file(file: Path) -> LanguageName | None:
    if kinds.is_source(file):
        return LanguageName.CPP if LANGUAGES[file.suffix.lower()] == CPP else LanguageName.C
    return LanguageName.PYTHON if kinds.is_python(file) else None
