"""The variables and the Python that a program would get from the user's own shell."""

import os
from contextlib import suppress
from pathlib import Path

from gofish.errors import HarnessError
from gofish.system.processes import Launch, StartError
from gofish.system.text import error_lines

PYTHON_SECONDS = 30


def users_environment(own_folder: Path | None) -> dict[str, str]:
    """For a program that starts in a copy of the current folder, or else of its own."""
    environment = dict(os.environ)
    _restore_locale(environment)
    search = environment["PYTHONPATH"].split(os.pathsep) if environment.get("PYTHONPATH") else []
    if own_folder:
        search = [*(str(Path.cwd() / entry) for entry in search), os.curdir]
    if search:
        environment["PYTHONPATH"] = os.pathsep.join(map(_as_seen_from_the_copy, search))
    return environment


def users_python() -> str:
    """The real program behind `python3`. A shim, as pyenv has, chooses by the current folder."""
    argv = ["python3", "-c", "import sys; print(sys.executable)"]
    try:
        done = Launch(argv, os.environ, PYTHON_SECONDS, Path.cwd()).run()
    except StartError as error:
        raise HarnessError(
            f"a .py file runs under the python3 on your PATH, but: {error}"
        ) from None
    if done.status != 0 or not done.output.strip():
        cause = "".join(error_lines(done.errors)[-1:])
        raise HarnessError(f"a .py file runs under the python3 on your PATH, which fails: {cause}")
    return os.fsdecode(done.output.splitlines()[-1])


def _as_seen_from_the_copy(folder: str) -> str:
    return str(Path.cwd() / folder) if Path(folder).parts[:1] == (os.pardir,) else folder


def _restore_locale(environment: dict[str, str]) -> None:
    """In the C locale, Python sets LC_CTYPE for itself. Linux still has the user's own value."""
    with suppress(OSError):
        at_start = os.fsdecode(Path("/proc/self/environ").read_bytes()).split("\0")
        environment.pop("LC_CTYPE", None)
        for setting in at_start:
            if setting.startswith("LC_CTYPE="):
                environment["LC_CTYPE"] = setting.removeprefix("LC_CTYPE=")
