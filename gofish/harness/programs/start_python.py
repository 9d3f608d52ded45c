"""Starts a Python program as Python would, but under names that do not depend on where it lies.

    python start_python.py SCRIPT PACKAGE ARGV0 [ARGUMENT ...]

If PACKAGE is not empty, SCRIPT starts a package of that name, as a `__main__.py` does. This file
runs by itself, and imports as little as it can, since a check starts it a thousand times.
"""

import os
import sys
from types import ModuleType


def start(script: str, package: str) -> None:
    path = os.path.abspath(script)
    folder = os.path.dirname(path if package else os.path.realpath(path))
    sys.path[:0] = [os.path.dirname(folder), folder] if package else [folder]
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = path
    module.__package__ = package or None
    try:
        if package:
            import_package(package, folder)
        with open(path, "rb") as file:
            source = file.read()
        exec(compile(source, script, "exec"), vars(module))
    except Exception as error:
        own_frames = error.__traceback__ and error.__traceback__.tb_next  # all but this function's
        sys.excepthook(type(error), error.with_traceback(own_frames), own_frames)
        sys.exit(1)


def import_package(name: str, folder: str) -> None:
    from importlib.util import module_from_spec, spec_from_file_location

    init_file = os.path.join(folder, "__init__.py")
    spec = spec_from_file_location(name, init_file, submodule_search_locations=[folder])
    assert spec and spec.loader
    sys.modules[name] = module_from_spec(spec)
    if os.path.exists(init_file):
        spec.loader.exec_module(sys.modules[name])


if __name__ == "__main__":
    script, package = sys.argv[1:3]
    del sys.argv[:3]
    if not getattr(sys.flags, "safe_path", False):  # the user's Python may be too old for -P
        del sys.path[0]  # this file's folder
    start(script, package)
