"""The folder that a teacher hands out. Its texts are the manual's own pages."""

import os
from pathlib import Path

from gofish.errors import SettingsError
from gofish.system.folders import DATA

TEMPLATES = Path(__file__).parent


def write_handout(folder: Path) -> list[Path]:
    """Write every file, or none if any of them is there already."""
    task = (DATA / "docs/assignment.md").read_bytes()
    files = {
        folder / "README.md": task.replace(b"](classic.md", b"](docs/classic.md"),
        folder / "docs/classic.md": (DATA / "docs/classic.md").read_bytes(),
        folder / "fish.c": (DATA / "legacy/fish.c").read_bytes(),
        folder / "Makefile": (TEMPLATES / "Makefile").read_bytes(),
        folder / ".github/workflows/check.yml": (TEMPLATES / "check.yml").read_bytes(),
    }
    if taken := next((path for path in files if os.path.lexists(path)), None):
        raise SettingsError(f"will not overwrite {taken}; choose a new or an empty folder")
    for path in files:
        path.parent.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        path.write_bytes(content)
    return list(files)
