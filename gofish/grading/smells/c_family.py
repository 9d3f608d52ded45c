"""Reading C and C++ with libclang, which has the preprocessor and the types."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from clang.cindex import (
    Cursor,
    Diagnostic,
    Index,
    SourceLocation,
    StorageClass,
    TokenKind,
    TranslationUnit,
    Type,
)

from gofish.grading.smells.facts import Function, Place
from gofish.harness.programs.compiler import CPP, Language, Tools

FUNCTIONS = ("FUNCTION_DECL", "FUNCTION_TEMPLATE", "CXX_METHOD", "CONSTRUCTOR", "DESTRUCTOR")
CLASSES = ("CLASS_DECL", "STRUCT_DECL", "CLASS_TEMPLATE")
NESTING = re.compile("(IF|FOR|CXX_FOR_RANGE|WHILE|DO|SWITCH|CXX_TRY)_STMT")
COMMENT = re.compile(r"(?s)/\*.*?\*/|//[^\n]*")
INCLUDE_GUARD = re.compile(
    r"""
    \#\s* (?: ifndef\s+ | if\s*!\s*defined[\s(]+ ) (\w+) [\s)]*  # a test for a name,
    \#\s* define\s+ \1 (?:\ +1)? [\ \t]*\n                        # its definition with no value,
    (?! \s*\#\s*endif.*\n\s*\S )                  # and no #endif at once, with code after that
    """,
    re.VERBOSE,
)
WITH_MACROS = TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD


class ParsedSource:
    """One source file, with all that it includes but for the system's headers."""

    def __init__(self, root: Path, file: Path, language: Language, folders: Sequence[Path]) -> None:
        self._root = root
        self._file = file
        self._is_cpp = language == CPP
        self._system = tuple(f"{folder}/" for folder in Tools().system_folders(language))
        flags = ["-x", language.name, "-Wno-everything", "-ferror-limit=0", "-nostdinc"]
        flags += [f"-isystem{folder}" for folder in self._system]
        for folder in folders:
            flags += [f"-iquote{root / folder}", f"-idirafter{root / folder}"]
        unit = self._parse(language, flags)
        first_error = self._own_errors(unit)[:1]
        self.errors = [self._place(error.location, error.spelling) for error in first_error]
        self.includes = {Path(os.path.relpath(i.include.name, root)) for i in unit.get_includes()}
        self._tops = [top for top in unit.cursor.get_children() if self._is_own(top.location)]

    def _parse(self, language: Language, flags: Sequence[str]) -> TranslationUnit:
        """The file in the first dialect that fits, or else in the one with the fewest errors."""
        failures = []
        for dialect in language.dialects:
            arguments = [*dialect, *language.users_flags(), *flags]
            unit = Index.create().parse(self._root / self._file, arguments, options=WITH_MACROS)
            if not self._own_errors(unit):
                return unit
            failures.append(unit)
        return min(failures, key=lambda unit: len(self._own_errors(unit)))

    def _own_errors(self, unit: TranslationUnit) -> list[Diagnostic]:
        return list(filter(self._is_own_error, unit.diagnostics))

    def facts(self) -> Iterator[tuple[str, object, Place]]:
        """Each fact's kind and place, with a key that is the same wherever it is included."""
        for top in self._tops:
            for cursor, _ in _walk(top):
                if fact := self._fact(cursor):
                    kind, place = fact
                    key: object = place.file, cursor.location.offset, place.name
                    if kind == "globals" and cursor.get_usr():
                        key = cursor.get_usr()  # which a declaration and its definition share
                    yield kind, key, place

    def _fact(self, cursor: Cursor) -> tuple[str, Place] | None:
        kind, at = _kind(cursor), cursor.location
        if kind in ("GOTO_STMT", "INDIRECT_GOTO_STMT"):
            return "gotos", self._place(at, next(cursor.get_children()).spelling)
        if kind == "MACRO_DEFINITION" and cursor.spelling not in _include_guards(at.file.name):
            return "defines", self._place(at, cursor.spelling)
        if _is_variable(cursor) and _is_shared_state(cursor):
            return "globals", self._place(at, cursor.spelling)
        if kind in CLASSES and self._is_cpp and cursor.is_definition():
            return "classes", self._place(at, "" if cursor.is_anonymous() else cursor.spelling)
        if kind in ("CXX_THROW_EXPR", "CXX_CATCH_STMT"):
            what = "".join(child.type.spelling for child in cursor.get_children())
            return "throws" if kind == "CXX_THROW_EXPR" else "catches", self._place(at, what)
        if kind in FUNCTIONS and cursor.is_definition():
            return "functions", self._function(cursor)
        return None

    def _function(self, cursor: Cursor) -> Function:
        owner = cursor.semantic_parent
        name = (
            f"{owner.spelling}::{cursor.spelling}" if _kind(owner) in CLASSES else cursor.spelling
        )
        place = self._place(cursor.location, name)
        children = list(cursor.get_children())
        body = children[-1] if children else cursor
        lines = body.extent.end.line - place.line + 1
        deepest = max(depth for _, depth in _walk(cursor))
        return Function(place.file, place.line, name, lines, deepest)

    def _is_own_error(self, said: Diagnostic) -> bool:
        """Whether an error counts. A library that is newer than libclang gives harmless ones."""
        is_own = said.severity == Diagnostic.Error and self._is_own(said.location)
        return bool(is_own or said.severity == Diagnostic.Fatal)

    def _is_own(self, location: SourceLocation) -> bool:
        file = location.file
        return file is not None and not file.name.startswith(self._system)

    def _place(self, location: SourceLocation, name: str) -> Place:
        file = os.path.relpath(location.file.name, self._root) if location.file else self._file
        return Place(str(file), location.line or 1, name)


def _is_variable(cursor: Cursor) -> bool:
    """Whether it declares one. libclang has no name for a binding, or a variable template."""
    if _kind(cursor) == "UNEXPOSED_DECL" and cursor.spelling:
        return bool(cursor.spelling.startswith("[") or not cursor.type.spelling)
    return _kind(cursor) == "VAR_DECL"


def _is_shared_state(variable: Cursor) -> bool:
    """Whether it outlives every call, and can be changed."""
    if variable.storage_class == StorageClass.EXTERN and not variable.is_definition():
        return False
    is_local = _kind(variable.semantic_parent) in (*FUNCTIONS, "CONVERSION_FUNCTION")
    if is_local and variable.storage_class != StorageClass.STATIC and not variable.tls_kind.value:
        return False
    held = variable.type.get_canonical()
    if not held.spelling:  # a template, of which libclang does not tell the type
        return _keywords_of(variable).isdisjoint(("const", "constexpr"))
    if held.spelling.startswith("(lambda"):
        return "mutable" in _keywords_of(variable)
    while not held.is_const_qualified() and _kind(held).endswith(("ARRAY", "REFERENCE")):
        held = held.element_type if "ARRAY" in _kind(held) else held.get_pointee()
    return not held.is_const_qualified()


def _keywords_of(cursor: Cursor) -> set[str]:
    return {token.spelling for token in cursor.get_tokens() if token.kind == TokenKind.KEYWORD}


@cache
def _include_guards(file: str) -> set[str]:
    text = Path(file).read_text("utf-8", errors="replace")
    return set(INCLUDE_GUARD.findall(COMMENT.sub("", text)))


def _walk(top: Cursor) -> Iterator[tuple[Cursor, int]]:
    """Every cursor in order, with its depth of nesting. An `else if` is no deeper than its `if`."""
    waiting = [(top, 0)]
    while waiting:
        cursor, depth = waiting.pop()
        yield cursor, depth
        for number, child in reversed(list(enumerate(cursor.get_children()))):
            is_else_if = number > 1 and _kind(cursor) == _kind(child) == "IF_STMT"
            nests = NESTING.fullmatch(_kind(child)) and not is_else_if
            waiting.append((child, depth + 1 if nests else depth))


def _kind(item: Cursor | Type) -> str:
    try:
        return str(item.kind.name)
    except ValueError:  # the library knows some that its Python side has no name for
        return ""
