"""The folder that a teacher hands out. Its texts are the manual's own pages."""

import os
import re
from pathlib import Path

from gofish.errors import SettingsError
from gofish.system.folders import DATA

TEMPLATES = Path(__file__).parent


def write_handout(folder: Path, source: str | None = None) -> list[Path]:
    """Write every file, or none if any is there already. Students install gofish from `source`."""
    task = (DATA / "docs/assignment.md").read_text("utf-8").replace("](classic", "](docs/classic")
    workflow = (TEMPLATES / "check.yml").read_text("utf-8")
    files = {}
    if source:
        if source.endswith(".whl") and Path(source).is_file():
            files[folder / Path(source).name] = Path(source).read_bytes()
            source = f"./{Path(source).name}"
        elif not source.startswith(("https://", "git+")):
            raise SettingsError(f"{source} is no wheel file, and no address with https:// or git+")
        if not re.fullmatch(r"[\w@:/.+~%=-]+", source):
            raise SettingsError(f"{source} has a character that a command would have to quote")
        if not source.endswith((".whl", ".tar.gz", ".zip")):
            source = f"git+{source.removeprefix('git+')}"
        task = re.sub(
            r"(?s)Your teacher will tell.*?URL`", f"Get it with `pipx install {source}`", task
        )
        workflow = re.sub(r"\$\{\{.*", source, workflow)
    files |= {
        folder / "README.md": task.encode(),
        folder / "docs/classic.md": (DATA / "docs/classic.md").read_bytes(),
        folder / "fish.c": (DATA / "legacy/fish.c").read_bytes(),
        folder / "Makefile": (TEMPLATES / "Makefile").read_bytes(),
        folder / ".gitignore": (TEMPLATES / "gitignore").read_bytes(),
        folder / ".github/workflows/check.yml": workflow.encode(),
    }
    if taken := next((path for path in files if os.path.lexists(path)), None):
        raise SettingsError(f"will not overwrite {taken}; choose a new or an empty folder")
    for path in files:
        path.parent.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        path.write_bytes(content)
    return list(files)
