"""Who sits at the table: names, ids, and which seats are computers."""

import re
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from gofish.errors import SettingsError
from gofish.players.computer import DEFAULT_LEVEL, LEVELS, checked_level
from gofish.system.text import JOINERS, listed, printable
from gofish.table.notation import folded

MAX_NAME_LENGTH = 24
IDS = range(1000, 10000)
CPU = "cpu"
YOU = "You"
DEFAULT_PLAYERS = (YOU, CPU)
MACHINE_WORDS = frozenset({CPU, *LEVELS, "computer", "comp", "pc", "ai", "bot", "robot", "hard"})
FISH = ("Bass", "Cod", "Eel", "Flounder", "Guppy", "Herring", "Minnow", "Pike", "Ray", "Sprat")


class Profile(NamedTuple):
    """A player as the others know them. A person has no level."""

    name: str
    id: int
    level: str | None


def split_entries(text: str) -> list[str]:
    """The entries of a list such as `Ann, Bo, cpu`. Other scripts' commas do as well."""
    return re.sub("[\uff0c\u3001\uff64\u060c]", ",", text).rstrip().removesuffix(",").split(",")


def seating_notice(entries: Sequence[str]) -> str:
    """A warning if a person's name, such as `robot`, looks as if it was meant for a computer."""
    people = [" ".join(entry.split()) for entry in entries if not level_in(entry)]
    names = [name for name in people if MACHINE_WORDS & _singular_words(name)]
    if not names:
        return ""
    level = next((level for level in LEVELS if level in folded(names[0])), LEVELS[-1])
    seated = "is seated as a person" if len(names) == 1 else "are seated as people"
    return f"{listed(names)} {seated}. To seat a computer, write {CPU} or {CPU}:{level}."


def _singular_words(name: str) -> set[str]:
    return {word.removesuffix("s") for word in re.split(r"[\W\d_]+", folded(name))}


def profiles_for(
    entries: Sequence[str], seed: int, level: str = DEFAULT_LEVEL
) -> tuple[Profile, ...]:
    """Profiles for entries such as `Ann`, `cpu` (which plays at `level`) and `cpu:easy`."""
    levels = [level_in(entry, level) for entry in entries]
    people = [checked_name(entry) for entry, cpu in zip(entries, levels, strict=True) if not cpu]
    if len(people) > 1:  # with two at the keyboard, "You" would not say who
        people = [f"Player {n}" if name == YOU else name for n, name in enumerate(people, start=1)]
    check_distinct(people)
    spare = ("Computer", *FISH) if len(people) == len(entries) - 1 else FISH
    computers = [name for name in spare if folded(name) not in map(folded, people)]
    ids = Random(f"ids {seed}").sample(IDS, len(entries))
    return tuple(
        Profile((computers if cpu else people).pop(0), number, cpu)
        for number, cpu in zip(ids, levels, strict=True)
    )


def checked_name(text: str) -> str:
    """The name with its spacing tidied, if it is fit to show."""
    name = " ".join(text.replace("\ufeff", "").split())
    if not name.strip(JOINERS):
        raise SettingsError("a name cannot be empty")
    if len(name) > MAX_NAME_LENGTH:
        raise SettingsError(f"a name has at most {MAX_NAME_LENGTH} characters, not {len(name)}")
    if printable(name) != name:
        raise SettingsError(f"the name {name!r} has a control character or a stray byte in it")
    return name


def check_distinct(names: Sequence[str]) -> None:
    for index, name in enumerate(names):
        if folded(name) in map(folded, names[:index]):
            raise SettingsError(f"two players are called {name}, and names must differ")


def level_in(entry: str, default: str = DEFAULT_LEVEL) -> str | None:
    """The level in an entry for a computer, or None for a person."""
    kind, colon, level = folded(entry).partition(":")
    if kind.strip() != CPU:
        return None
    return checked_level(level.strip() if colon else default)
