"""From what a teacher names (sources, a program or a command) to a command that can be graded."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from types import MappingProxyType

from gofish.errors import BuildError, HarnessError
from gofish.parity.command import SEED, Command, split, users_environment
from gofish.system.compiler import compiler, in_english, words_in
from gofish.system.processes import Launch, StartError

COMPILE_SECONDS = 30
MAX_FILES = 2000
C, CPP = "CC", "CXX"
LANGUAGES = MappingProxyType({".c": C, ".cc": CPP, ".cpp": CPP, ".cxx": CPP, ".c++": CPP})
FLAGS = MappingProxyType({C: "CFLAGS", CPP: "CXXFLAGS"})
# Tried in turn, since no one standard takes both the C of 1979 and that of today.
STANDARDS = (
    {C: "-std=gnu17", CPP: "-std=gnu++17"},
    {C: "-std=gnu89", CPP: "-std=gnu++20"},
)
NOT_THE_STUDENTS = ("__MACOSX", "CMakeFiles")
MACHINE_TROUBLE = (b"No space left on device", b"Too many open files", b"Cannot allocate memory")


class CompileError(Exception):
    """A submission's sources are at fault. `errors` is what the compiler said."""

    def __init__(self, cause: str, errors: bytes = b"") -> None:
        super().__init__(cause)
        self.errors = errors


def is_source(name: str) -> bool:
    """Whether a submission is to be compiled."""
    return os.path.isdir(name) or (os.path.isfile(name) and _language(Path(name)) is not None)  # noqa: PTH112, PTH113


def prepare(name: str, scratch: Path, seconds: float) -> Command:
    """The command for a submission. It runs in an empty folder inside `scratch`."""
    folder = scratch / "run"
    folder.mkdir()
    if is_source(name):  # it gets the seed both ways, and may take either
        words, with_shim = [str(_build(Path(name), scratch)), SEED], True
    elif os.path.isfile(name):  # noqa: PTH113 (a long command is no path, and pathlib would raise)
        words, with_shim = [str(Path(name).absolute())], True
    else:
        words, with_shim = _anchored(name), SEED not in name
    environment = dict(users_environment(with_shim))
    environment.setdefault(b"CLASSPATH", bytes(Path.cwd()))  # where Java would have looked
    return Command(words, seconds, tuple(environment.items()), folder)


def _anchored(line: str) -> list[str]:
    """A command's words, with paths made absolute so that it can run in another folder."""
    try:
        program, *arguments = split(line)
    except HarnessError as error:
        raise StartError(str(error)) from None
    if os.sep not in program:
        program = shutil.which(program) or program

    def anchor(word: str) -> str:
        is_path = os.sep in word or word == os.curdir or os.path.isfile(word)  # noqa: PTH113
        return str(Path(word).absolute()) if is_path and os.path.lexists(word) else word

    return [anchor(word) for word in (program, *arguments)]


def _build(path: Path, scratch: Path) -> Path:
    files = _files_in(path) if path.is_dir() else [path]
    sources = [file for file in files if _language(file)]
    if not sources:
        raise CompileError("there is no .c or .cpp file in it")
    headers = sorted({f"-I{file.parent}" for file in files if file.suffix in (".h", ".hpp")})
    objects = [scratch / f"{number}.o" for number in range(len(sources))]
    for source, target in zip(sources, objects, strict=True):
        _compile(source, target, headers, scratch)
    language = CPP if CPP in map(_language, sources) else C
    _run(language, ["-o", scratch / "program", *objects, "-lm"], scratch)
    return scratch / "program"


def _compile(source: Path, target: Path, headers: Sequence[str], scratch: Path) -> None:
    language, failures = _language(source) or C, []
    path = os.path.join(os.curdir, source)  # noqa: PTH118 (with ./ no name reads as an option)
    for standards in STANDARDS:
        try:
            words = ["-w", *headers, "-x", "c" if language == C else "c++", "-c", path]
            return _run(language, [*words, "-o", target], scratch, standards[language])
        except CompileError as error:
            if not error.errors:
                raise
            failures.append(error)
    raise min(failures, key=lambda failure: failure.errors.count(b"error"))


def _run(language: str, words: Sequence[str | Path], scratch: Path, *defaults: str) -> None:
    command = [*compiler(language), *defaults, *words_in(FLAGS[language]), *map(str, words)]
    settings = in_english() | {"TMPDIR": str(scratch)}
    environment = {os.fsencode(name): os.fsencode(value) for name, value in settings.items()}
    done = Launch(command, environment, COMPILE_SECONDS).run()
    if trouble := next((text for text in MACHINE_TROUBLE if text in done.errors), None):
        raise BuildError(f"cannot compile: {trouble.decode()}")
    if done.status is None and not done.has_flooded:
        raise CompileError(f"the compiler was stopped after {COMPILE_SECONDS} s")
    if done.status != 0:
        lines = done.errors.decode(errors="replace").splitlines() or ["the compiler failed"]
        causes = (line for line in lines if "error" in line or " of `" in line or " to `" in line)
        raise CompileError(next(causes, lines[0]), done.errors)


def _files_in(folder: Path) -> list[Path]:
    files: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name[0] != "." and name not in NOT_THE_STUDENTS]
        files += [Path(parent, name) for name in names if name[0] != "."]
        if len(files) > MAX_FILES:
            raise CompileError(f"it has more than {MAX_FILES} files")
    return sorted(file for file in files if file.is_file())


def _language(path: Path) -> str | None:
    return LANGUAGES.get(path.suffix.lower())
