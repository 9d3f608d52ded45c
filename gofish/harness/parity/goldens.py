"""The recordings: goldens of the C program, and fingerprints of the 1979 one."""

import json
import re
import unicodedata
from codecs import BOM_UTF8
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from gofish.errors import HarnessError, ParseError
from gofish.harness.compare.runs import Run
from gofish.harness.parity.game_command import GameCommand
from gofish.harness.parity.sessions import (
    ENDINGS,
    GAME_OVER,
    INPUT_ENDED,
    Fingerprint,
    Part,
    Session,
)
from gofish.harness.parity.transcript import interleave, parse_session, separate
from gofish.system.files import cause_of, decoded, is_litter, read_whole, write_atomically
from gofish.system.folders import DATA
from gofish.system.limits import MIB
from gofish.system.text import printable

GOLDEN_FOLDER = DATA / "golden"
SUFFIX = ".golden"
INDEX = "INDEX"  # written along with the goldens, so that a lost one can be named
FINGERPRINTS = "fingerprints.jsonl"
FINGERPRINT_COUNT = 257
MAX_BYTES = MIB

_HEADER = re.compile(
    r"\s*about *: *(.+)\n\s*seed *:\s*(\d+)\n\s*ending *:\s*(game over|input ended)\n",
    re.IGNORECASE,
)


class Golden(NamedTuple):
    path: Path
    session: Session
    run: Run

    @property
    def about(self) -> str:
        return self.session.about


def load_goldens(folder: Path = GOLDEN_FOLDER) -> list[Golden]:
    """Every golden in the folder. Any that is malformed or missing is an error, by name."""
    try:
        paths = _goldens_in(folder)
    except FileNotFoundError:
        paths = []
    except OSError as error:
        raise HarnessError(f"cannot read the goldens in {folder}: {cause_of(error)}") from None
    if not paths:
        raise HarnessError(f"there are no goldens in {folder}")
    if missing := _indexed(folder) - set(map(_name, paths)):
        raise HarnessError(
            f"missing golden {', '.join(sorted(missing))}: restore it, or strike it from"
            f" {folder / INDEX}"
        )
    return [_load(path) for path in paths]


def shortest_first(goldens: Iterable[Golden]) -> list[Session]:
    """The goldens' sessions, the shortest first, since a short failure reads best."""
    return sorted((golden.session for golden in goldens), key=lambda session: len(session.typed))


def load_fingerprints(folder: Path = GOLDEN_FOLDER) -> list[Session]:
    path = folder / FINGERPRINTS
    try:
        cases = [_fingerprint(line) for line in _text(path).split("\n") if line.strip()]
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise HarnessError(f"{path} is malformed: {error!r}") from None
    if len(cases) != FINGERPRINT_COUNT:
        raise HarnessError(f"{path} holds {len(cases)} fingerprints, not {FINGERPRINT_COUNT}")
    return cases


def record(goldens: Iterable[tuple[Path, str, Session]]) -> list[Path]:
    """Record sessions from legacy/fish.c, and return the files that changed.

    No file is touched until every run has succeeded, and each is then replaced whole.
    """
    fish_c = GameCommand.fish_c()
    texts = {path: _transcript(path, about, session, fish_c) for path, about, session in goldens}
    changed = [path for path in texts if not path.exists() or _text(path) != texts[path]]
    try:
        for path in changed:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, texts[path].encode())
        for folder in {path.parent for path in texts}:
            _update_index(folder)
    except OSError as error:
        raise HarnessError(f"cannot write the goldens: {error}") from None
    return changed


def _update_index(folder: Path) -> None:
    indexed, present = _indexed(folder), set(map(_name, _goldens_in(folder)))
    if present - indexed:
        lines = [f"{name}\n" for name in sorted(indexed | present)]
        write_atomically(folder / INDEX, "".join(lines).encode())


def _transcript(path: Path, about: str, session: Session, fish_c: GameCommand) -> str:
    run = fish_c.run(session)
    if run.fault or run.status is None:
        raise HarnessError(f"fish.c {run.fault} on {path.stem}, so nothing was recorded")
    header = f"about: {printable(about)}\nseed: {session.seed}\nending: {ENDINGS[run.status]}\n\n"
    text = header + "".join(f"{line}\n" for line in interleave(session.typed, run.output))
    if len(text.encode()) > MAX_BYTES:
        raise HarnessError(f"{path.stem} would be over {MAX_BYTES // MIB} MiB")
    return text


def _load(path: Path) -> Golden:
    text = _text(path)
    try:
        if not text.strip():
            raise ParseError("the file is empty")
        if not (header := _HEADER.match(text)):
            raise ParseError("it must start with the lines about:, seed: and ending:")
        about, seed, ending = header.groups()
        typed, output = separate(filter(None, text[header.end() :].split("\n")))
        seed = parse_session(f"{seed}:").seed
    except ParseError as error:
        raise HarnessError(f"malformed golden {path}: {error}") from None
    run = Run(output, ENDINGS.index(ending.lower()))
    session = Session(typed, seed, run, about=about, name=path.stem, part=Part.GOLDENS)
    return Golden(path, session, run)


def _fingerprint(line: str) -> Session:
    fields = json.loads(line)
    recorded = Fingerprint(fields["sha256"], GAME_OVER if fields["finished"] else INPUT_ENDED)
    typed, seed = fields["stdin"].encode("latin-1"), int(fields["seed"])
    return Session(typed, seed, recorded, name=fields["name"], part=Part.FINGERPRINTS)


def _goldens_in(folder: Path) -> list[Path]:
    paths = (path for path in folder.iterdir() if not is_litter(path.name))
    return sorted(path for path in paths if path.suffix.lower() == SUFFIX)


def _indexed(folder: Path) -> set[str]:
    lines = _text(folder / INDEX).split("\n") if (folder / INDEX).exists() else []
    return {_name(Path(line.strip())) for line in lines if line and not is_litter(line)}


def _name(path: Path) -> str:
    """A golden's name, in one form, since macOS may spell an accent in two parts."""
    return unicodedata.normalize("NFC", path.stem if path.suffix.lower() == SUFFIX else path.name)


def _text(path: Path) -> str:
    """A file's text, whatever an editor or a checkout did to its encoding and line ends."""
    data = read_whole(path, str(path), MAX_BYTES // MIB)
    try:
        text = decoded(data)
    except UnicodeDecodeError as error:
        if error.encoding != "utf-8":
            raise HarnessError(f"{path} is cut short, or is not valid {error.encoding}") from None
        text = data.removeprefix(BOM_UTF8).decode("cp1252", "replace")  # a dialogue is all ASCII
    return "".join(f"{line.rstrip()}\n" for line in text.splitlines())
