"""From what --candidate or --reference names to a command that can be run."""

import os
import sys
from pathlib import Path

from gofish.parity import sources
from gofish.parity.command import Command, users_environment
from gofish.parity.seeding import seeded
from gofish.parity.sources import CompileError, Project
from gofish.system.build_cache import cached
from gofish.system.compiler import toolchain
from gofish.system.text import listed


def program_named(name: str, seconds: float) -> Command:
    """A file of C, C++ or Python, a folder of C or C++, or else a command."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib raises for an unknown user)
    is_file = os.path.isfile(path)  # noqa: PTH113 (and for a long command)
    if is_file and sources.is_python(path):
        words = [sys.executable, str(path.absolute())]
    elif is_file and sources.is_source(path):
        words = [str(_built([path]))]
    elif name and os.path.isdir(path):  # noqa: PTH112
        words = [str(_built(sources.work_in(path)))]
    else:
        return Command.parse(name, seconds)
    return seeded(Command(words, seconds, users_environment(with_shim=False)))


def is_only_the_starter(name: str) -> bool:
    """Whether a folder has no C or C++ of the student's own, so that parity proves nothing."""
    if not os.path.isdir(name):  # noqa: PTH112
        return False
    return all(map(sources.is_starter, filter(sources.is_source, sources.work_in(Path(name)))))


def _built(files: list[Path]) -> Path:
    code = [f for f in files if sources.is_source(f) or f.suffix.lower() in sources.HEADERS]
    languages = {sources.LANGUAGES[f.suffix.lower()] for f in code if sources.is_source(f)}
    if not languages:
        raise CompileError("there is no .c or .cpp file in that folder")

    def build(target: Path) -> set[Path]:
        project = Project(code, Path.cwd(), target.parent)
        if project.failures:
            raise next(iter(project.failures.values()))
        if len(project.mains) > 1:
            names = listed(str(main.source) for main in project.mains)
            raise CompileError(f"{names} each have a main; move all but one out of the folder")
        project.link((project.mains or project.helpers)[0], target)
        return project.includes | {file.resolve() for file in code}

    tools = [toolchain(one.compiler_variable, one.flags_variable) for one in sorted(languages)]
    return cached("program", ([file.resolve() for file in code], tools), build)
