"""Compiling and linking the C and C++ of one hand-in."""

import os
import re
import shutil
import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from gofish.programs.cache import cached
from gofish.programs.compiler import CPP, LANGUAGES, C, CompileError, Language, run_tool
from gofish.programs.finding import Code, require_one_main
from gofish.programs.kinds import is_header, is_source
from gofish.system.files import read_start
from gofish.system.limits import Budget

# With the preprocessor as a step of its own, gcc never reads a stale m.h.gch in place of m.h.
# Old C defines a global in a header, which needs -fcommon.
FLAGS = ("-no-integrated-cpp", "-fcommon")
NAMESAKES = ".quoted"


class Unit(NamedTuple):
    """One source file, compiled. `includes` are the other files that the compiler read."""

    source: Path
    includes: set[Path]

    @property
    def object_file(self) -> str:
        return _as_argument(Path(f"{self.source}.o"))


@dataclass
class Project:
    """The files in `root`, to which all paths are relative, and where to build them."""

    code: Code
    objects: Path
    cache: Path
    origin: Path
    """Where the files came from. Each hand-in has its own places in the cache."""
    libraries: Sequence[Path]
    budget: Budget
    flags: Sequence[str] = ("-w",)
    warnings: bytearray = field(default_factory=bytearray)

    units: Sequence[Unit] = ()

    @property
    def root(self) -> Path:
        return self.code.root

    @property
    def files(self) -> Sequence[Path]:
        return self.code.files

    @property
    def sources(self) -> list[Path]:
        return [unit.source for unit in self.units]

    @property
    def files_read(self) -> list[Path]:
        return sorted(set(self.sources).union(*(unit.includes for unit in self.units)))

    def build(self) -> Path:
        self.units, failures = self.compile_all()
        if failures:
            first = next(iter(failures.values()))
            raise first
        require_one_main(self.code, [unit.source for unit in self.units if self.has_main(unit)])
        try:
            return self.linked(self.units)
        except CompileError as error:
            if len(self.files) > 1:
                raise
            tip = "if it is one of several files, give their folder"
            raise CompileError(f"{tip}: {error}", error.errors) from None

    def built_again(self, flags: Sequence[str]) -> tuple[Path, bytes]:
        """The program with other flags, and the compiler's warnings. Nothing of it is kept."""
        objects = Path(mkdtemp(dir=self.objects.parent))
        again = replace(self, objects=objects, cache=objects, flags=flags, warnings=bytearray())
        return again.linked(list(map(again._compiled, self.sources))), bytes(again.warnings)

    def compile_all(self) -> tuple[list[Unit], dict[Path, CompileError]]:
        """The units, and the sources that fail. A source that another includes is neither."""
        units, failures = [], {}
        for source in filter(is_source, self.files):
            try:
                units.append(self._compiled(source))
            except CompileError as error:
                failures[source] = error
        included = {file for unit in units for file in unit.includes}
        failures = {source: error for source, error in failures.items() if source not in included}
        return [unit for unit in units if unit.source not in included], failures

    def has_main(self, unit: Unit) -> bool:
        symbols = run_tool(["nm", "-gP", unit.object_file], self.objects, self.budget).output
        return bool(re.search(rb"(?m)^_?main T ", symbols))

    def linked(self, units: Sequence[Unit]) -> Path:
        """The program. If none of the units has a main, the linker will say so."""
        language = language_of([unit.source for unit in units])
        inputs = [*(unit.object_file for unit in units), *map(str, self.libraries)]

        def link(target: Path) -> list[Path]:
            words = [*language.users_flags(), *self.flags, "-o", str(target), *inputs, "-lm"]
            if sys.platform == "linux" and not language.users_flags() and "-g" not in self.flags:
                with suppress(CompileError):  # linked statically if it can be, it starts sooner
                    language.compile(["-static", *words], self.objects, self.budget)
            if not target.exists():
                language.compile(words, self.objects, self.budget)
            return list(map(Path, inputs))

        recipe = self.origin, inputs, language.toolchain()
        program, _ = cached(self.cache, recipe, link, self.objects)
        return Path(shutil.copy(program, self.objects / f"{units[0].source}.out"))

    def _compiled(self, source: Path) -> Unit:
        headers = list(filter(is_header, self.files))  # a new one may hide an old one
        tools = [language.toolchain() for language in _languages(source)]
        recipe = self.origin, source, headers, FLAGS, self.flags, tools
        object_file, read = cached(self.cache, recipe, partial(self._compile, source), self.root)
        unit = Unit(source, {file for file in read - {source} if not file.is_absolute()})
        (self.objects / source).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(object_file, self.objects / unit.object_file)
        return unit

    def _compile(self, source: Path, target: Path) -> set[Path]:
        """Try each dialect until one fits, and return the files that the compiler read."""
        if read_start(self.root / source, 2) in (BOM_UTF16_LE, BOM_UTF16_BE):
            raise CompileError(f"{source} is saved as UTF-16; save it as UTF-8")
        rule = target.with_suffix(".d")
        files = [_as_argument(source), "-o", str(target), "-MD", "-MT", "unit", "-MF", str(rule)]
        failures = []
        for language in _languages(source):
            ours = [*FLAGS, *self.flags, *self._searches(language), "-x", language.name]
            for dialect in language.dialects:
                flags = [*dialect, *language.users_flags(), *ours]
                try:
                    done = language.compile([*flags, "-c", *files], self.root, self.budget)
                except CompileError as error:
                    if not error.errors:  # it was stopped, and would be again
                        raise
                    failures.append(error)
                else:
                    self.warnings += done.errors
                    return _files_in_rule(rule, self.root, language.system_folders())
        raise min(failures, key=lambda failure: failure.errors.count(b"error: "))

    def _searches(self, language: Language) -> list[str]:
        """Where to look for headers. None of the hand-in's may hide one of the system's.

        If one has such a name, as strings.h does, its folders are searched last. A link then lets
        "strings.h", in quotes, still mean the hand-in's own.
        """
        headers = list(filter(is_header, self.files))
        names = {header.relative_to(up): header for header in headers for up in header.parents}
        system = language.system_folders() if names else ()
        namesakes = [name for name in names if any(Path(up, name).exists() for up in system)]
        for name in namesakes:
            link = self.root / NAMESAKES / name
            link.parent.mkdir(parents=True, exist_ok=True)
            link.unlink(missing_ok=True)
            link.symlink_to(self.root / names[name])
        folders = sorted({up for header in headers for up in header.parents})
        way = "-idirafter" if namesakes else "-I"
        return [f"-iquote{NAMESAKES}", *(f"{way}{_as_argument(folder)}" for folder in folders)]


def language_of(sources: Sequence[Path]) -> Language:
    """The one to link them with."""
    return CPP if any(CPP in _languages(source) for source in sources) else C


def _languages(source: Path) -> Sequence[Language]:
    """FISH.C is C on DOS, but C++ to gcc."""
    return (C, CPP) if source.suffix == ".C" else (LANGUAGES[source.suffix.lower()],)


def _as_argument(path: Path) -> str:
    """With ./ in front, a name cannot be taken for an option."""
    return f"./{path}" if str(path).startswith(("-", "@", "=")) else str(path)


def _files_in_rule(rule: Path, root: Path, system: tuple[str, ...]) -> set[Path]:
    """The compiler lists the files that it read as a rule for make. The system's are left out."""
    text = os.fsdecode(rule.read_bytes()).removeprefix("unit:").replace("\\\n", " ")
    names = (re.sub(r"\\([ #])|\$(\$)", r"\1\2", word) for word in re.findall(r"(?:\\ |\S)+", text))
    own = (name for name in names if not os.path.normpath(name).startswith(system))
    top = root.resolve()
    return {Path(n if n[0] == "/" else os.path.relpath((top / n).resolve(), top)) for n in own}
