"""How quickly the full-screen table shows a move."""

from contextlib import suppress
from typing import NamedTuple

from gofish.errors import SettingsError
from gofish.table.notation import folded

MAX_PACE = 10


class Pace(NamedTuple):
    """About how many seconds a move takes to watch, and whether its cards travel."""

    seconds: float
    has_motion: bool = True

    @classmethod
    def parse(cls, text: str) -> "Pace":
        with suppress(ValueError):
            if 0 <= (seconds := float(text)) <= MAX_PACE:
                return cls(seconds, has_motion=seconds > 0)
        if pace := PACES.get(folded(text)):
            return pace
        raise SettingsError(f"a pace is {', '.join(PACES)}, or seconds from 0 to {MAX_PACE}")

    def __str__(self) -> str:
        return next((name for name, pace in PACES.items() if pace == self), f"{self.seconds:g}")


NORMAL = Pace(2)
PACES = {
    "slow": Pace(3.5),
    "normal": NORMAL,
    "fast": Pace(0.9),
    "still": Pace(2, has_motion=False),
    "instant": Pace(0, has_motion=False),
}
