"""Compiling and linking the C and C++ of one program."""

import hashlib
import os
import re
import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import inf
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple, TypeVar

from gofish.harness.programs.cache import EXECUTABLE, cached
from gofish.harness.programs.compiler import CPP, LANGUAGES, C, CompileError, Language, Tools
from gofish.harness.programs.finding import Code, require_one_main
from gofish.harness.programs.headers import as_argument, files_in_rule, search_flags
from gofish.harness.programs.kinds import is_source
from gofish.system.blame import ProgramError
from gofish.system.files import read_start
from gofish.system.text import listed_briefly

T = TypeVar("T")

# With the preprocessor as a step of its own, gcc never reads a stale m.h.gch in place of m.h.
# Old C defines a global in a header, which needs -fcommon.
FLAGS = ("-no-integrated-cpp", "-fcommon", "-Wno-error")
EVERY_SOURCE_COUNTS = (
    "a name is defined twice; every source is part of the program, so move any old copy into tests"
)
_DEFINED_TWICE = re.compile(rb"multiple definition|duplicate symbol")
_WARNING = re.compile(r"(?m)^(.+?):(\d+):\d+: warning: (.*)")
_ERROR_AT_A_LINE = re.compile(rb":\d+: error: ")


class CompiledSource(NamedTuple):
    """One try at compiling a source."""

    source: Path
    language: Language
    dialect: Sequence[str]
    includes: set[Path]
    """The program's other files that the compiler read."""
    object_code: bytes | None
    """None if it does not compile."""
    messages: bytes


class Project:
    """The C and C++ of a program. Nothing is built until `build` is called.

    The builds go into `folder`. They are also kept in the cache, if there is an `origin`: the path
    that the code came from.
    """

    def __init__(
        self, code: Code, folder: Path, tools: Tools, libraries: Sequence[Path], origin: Path | None
    ) -> None:
        self.folder = folder
        self._tools = tools
        self._code = code
        self._libraries = libraries
        self._origin = origin
        self._search_flags = search_flags(code, tools)
        self._compiled: list[CompiledSource] = []

    @property
    def sources(self) -> list[Path]:
        """The sources that no other includes."""
        return [compiled.source for compiled in self._compiled]

    @property
    def files_read(self) -> list[Path]:
        includes = [file for compiled in self._compiled for file in compiled.includes]
        return sorted({*self.sources, *includes})

    @property
    def language(self) -> Language:
        """The language to link with."""
        return CPP if any(compiled.language == CPP for compiled in self._compiled) else C

    def warnings(self) -> list[str]:
        """The compiler's warnings about the program's own files, each as FILE:LINE: text."""
        messages = [self._remarks_on_the_text(one) + one.messages for one in self._compiled]
        said = os.fsdecode(b"".join(messages))
        own_files = self.files_read
        warnings = []
        for name, line, text in _WARNING.findall(said):
            if (file := Path(os.path.normpath(name))) in own_files:
                warnings.append(f"{file}:{line}: {text}")
        return list(dict.fromkeys(warnings))

    def build(self) -> Path:
        """Compile every source, see that just one has a main, and return the executable."""
        results = [self._compile(source) for source in filter(is_source, self._code.files)]
        included = {file for result in results for file in result.includes}
        self._compiled = [result for result in results if result.source not in included]
        for compiled in self._compiled:
            object_file = self.folder / _object_name(compiled.source)
            object_file.parent.mkdir(parents=True, exist_ok=True)
            if compiled.object_code is None:
                self._report_errors(compiled)
            else:
                object_file.write_bytes(compiled.object_code)
        require_one_main(self._code, list(filter(self._has_main, self.sources)), self.files_read)
        try:
            return self._executable()
        except CompileError as error:
            if not _DEFINED_TWICE.search(error.errors):
                raise
            raise CompileError(f"{EVERY_SOURCE_COUNTS}: {error}", error.errors) from None

    def build_again(self, flags: Sequence[str]) -> Path:
        """The executable with more flags. Nothing of it is cached."""
        folder = Path(mkdtemp(dir=self.folder))
        for compiled in self._compiled:
            self._compile_into(folder, compiled, flags)
        return self._link(folder, flags)

    def build_empty_program(self, flags: Sequence[str]) -> Path:
        """An executable that does nothing, with which to try some flags."""
        folder = Path(mkdtemp(dir=self.folder))
        (folder / "empty").write_text("int main() { return 0; }\n")
        arguments = [*self.language.users_flags(), *flags, "-x", self.language.name, "empty"]
        self._tools.compile(self.language, [*arguments, "-o", "program"], folder)
        return folder / "program"

    def places_in(self, program: str, addresses: Sequence[str]) -> list[bytes]:
        """FILE:LINE for each address in one of these builds. Without addr2line, nothing."""
        try:
            done = self._tools.run(["addr2line", "-e", program, *addresses], self.folder)
        except ProgramError:
            return []
        return done.output.splitlines()

    def _compile(self, source: Path) -> CompiledSource:
        """The try in the first dialect that fits, or else the one with the fewest errors."""
        if read_start(self._code.root / source, 2) in (BOM_UTF16_LE, BOM_UTF16_BE):
            raise CompileError(f"{source} is saved as UTF-16; save it as UTF-8")
        failures = []
        for language in _languages_of(source):
            for dialect in language.dialects:
                result = self._try_dialect(source, language, dialect)
                if result.object_code is not None:
                    return result
                failures.append(result)
        return min(failures, key=_count_errors)

    def _try_dialect(
        self, source: Path, language: Language, dialect: Sequence[str]
    ) -> CompiledSource:
        """Preprocess the source, and compile the text that this gives.

        That very text is the key in the cache. So no change to a source or a header can be missed,
        wherever it lies and whenever it is made.
        """
        flags = [*dialect, *language.warning_flags, *language.users_flags(), *FLAGS]
        text_file = self.folder / f"preprocessed{language.preprocessed_suffix}"
        rule_file = self.folder / "rule.d"
        arguments = [*flags, *self._source_arguments(source, language), "-E", "-o", str(text_file)]
        arguments += ["-MD", "-MT", "unit", "-MF", str(rule_file)]
        try:
            self._tools.compile(language, arguments, self._code.root)
        except CompileError as error:
            if not error.errors:  # it was stopped by a limit, and would be in any dialect
                raise
            return CompiledSource(source, language, dialect, set(), None, error.errors)
        includes = files_in_rule(rule_file, self._code.root) - {source}
        recipe = _digest(text_file), flags, language.toolchain()
        compile_text = partial(self._compile_text, text_file, language, flags)
        object_code, messages = self._cached((source, dialect), recipe, compile_text)
        return CompiledSource(source, language, dialect, includes, object_code, messages)

    def _compile_text(
        self, text_file: Path, language: Language, flags: Sequence[str]
    ) -> tuple[bytes | None, bytes]:
        """The object code, or None for an error in the text; and the compiler's messages."""
        object_file = text_file.with_suffix(".o")
        arguments = [*flags, "-c", str(text_file), "-o", str(object_file)]
        try:
            done = self._tools.compile(language, arguments, self._code.root)
        except CompileError as error:
            if not _ERROR_AT_A_LINE.search(error.errors):  # a passing trouble must not be cached
                raise
            return None, error.errors
        return object_file.read_bytes(), done.errors

    def _remarks_on_the_text(self, compiled: CompiledSource) -> bytes:
        """What is said of a source as it was written. Preprocessing loses its indentation."""
        language = compiled.language
        arguments = [*compiled.dialect, *language.warning_flags, "-Wmisleading-indentation"]
        arguments += [*language.users_flags(), "-Wno-error", "-fsyntax-only"]
        arguments += self._source_arguments(compiled.source, language)
        try:
            return self._tools.compile(language, arguments, self._code.root).errors
        except ProgramError:  # warnings only help, so they can be done without
            return b""

    def _report_errors(self, failed: CompiledSource) -> None:
        """Compile it without warnings, so as to raise its errors alone."""
        try:
            self._compile_into(self.folder, failed, ["-w"])
        except CompileError as error:
            names = [one.source for one in self._compiled if one.object_code is None]
            if len(names) == 1:
                raise
            cause = f"{listed_briefly(names)} each fail; the first error is {error}"
            raise CompileError(cause, error.errors) from None

    def _compile_into(self, folder: Path, compiled: CompiledSource, flags: Sequence[str]) -> None:
        source, language = compiled.source, compiled.language
        object_file = folder / _object_name(source)
        object_file.parent.mkdir(parents=True, exist_ok=True)
        arguments = [*compiled.dialect, *language.users_flags(), *FLAGS, *flags]
        arguments += [*self._source_arguments(source, language), "-c", "-o", str(object_file)]
        self._tools.compile(language, arguments, self._code.root)

    def _source_arguments(self, source: Path, language: Language) -> list[str]:
        return [*self._search_flags, "-x", language.name, as_argument(source)]

    def _has_main(self, source: Path) -> bool:
        done = self._tools.run(["nm", "-gP", _object_name(source)], self.folder)
        if done.status != 0:
            raise CompileError(f"nm cannot list the functions of {source}", done.errors)
        return bool(re.search(rb"(?m)^_?main T ", done.output))

    def _executable(self) -> Path:
        """The linked program. It is not cached if the user's flags could name other libraries."""
        if self.language.users_flags():
            return self._link(self.folder, [])
        objects = [self.folder / _object_name(source) for source in self.sources]
        recipe = list(map(_digest, [*objects, *self._libraries])), self.language.toolchain()
        executable = self.folder / "program"
        executable.write_bytes(self._cached("program", recipe, self._link_statically_if_possible))
        executable.chmod(EXECUTABLE)
        return executable

    def _link_statically_if_possible(self) -> bytes:
        """The executable's bytes. A static program starts sooner."""
        if sys.platform == "linux":
            with suppress(CompileError):
                return self._link(self.folder, ["-static"]).read_bytes()
        return self._link(self.folder, []).read_bytes()

    def _link(self, folder: Path, flags: Sequence[str]) -> Path:
        inputs = [*map(_object_name, self.sources), *map(str, self._libraries), "-lm"]
        arguments = [*self.language.users_flags(), *flags, "-o", "program", *inputs]
        self._tools.compile(self.language, arguments, folder)
        return folder / "program"

    def _cached(self, name: object, recipe: object, build: Callable[[], T]) -> T:
        return cached((self._origin, name), recipe, build) if self._origin else build()


def _languages_of(source: Path) -> Sequence[Language]:
    """The languages that a source may be in. FISH.C is C on DOS, but C++ to gcc."""
    return (C, CPP) if source.suffix == ".C" else (LANGUAGES[source.suffix.lower()],)


def _count_errors(failure: CompiledSource) -> float:
    """The number of errors. A dialect that the compiler does not know counts as the worst."""
    return len(re.findall(rb":\d+: (?:fatal )?error: ", failure.messages)) or inf


def _object_name(source: Path) -> str:
    return f"objects/{source}.o"


def _digest(file: Path) -> bytes:
    return hashlib.sha256(file.read_bytes()).digest()
