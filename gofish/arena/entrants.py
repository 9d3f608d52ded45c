"""From a name on the command line to a player whose failures are reported by that name."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache, reduce
from importlib import import_module
from pathlib import Path

from gofish.engine.chance import Chance
from gofish.engine.events import Ask, View
from gofish.errors import BotError, IllegalAskError, SettingsError
from gofish.players.computer import LEVELS, ComputerPlayer
from gofish.players.player import Player
from gofish.system.signals import OutOfTime, strict_time_limit

LEGACY = "legacy"
MOVE_SECONDS = 5
IMPORT_SECONDS = 60


def new_player(name: str, chance: Chance) -> Player:
    return ComputerPlayer(name, chance) if name in LEVELS else Bot(name)


@cache
def bot_class(name: str) -> Callable[[], Player]:
    """The class that `module:Class` names. Modules in the current folder count."""
    module, _, path = name.partition(":")
    if not (module and path):
        known = ", ".join((*LEVELS, LEGACY))
        raise SettingsError(f"unknown player {name!r}; a player is {known} or module:Class")
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    try:
        with _guarded(name, IMPORT_SECONDS):
            found = reduce(getattr, path.split("."), import_module(module.removesuffix(".py")))
    except BotError as error:
        raise SettingsError(f"cannot load a bot: {error}") from None
    if not (isinstance(found, type) and hasattr(found, "choose")):
        raise SettingsError(f"{name} is not a class with a method choose(view)")
    return found


class Bot(Player):
    """A user's bot, made anew for each game."""

    def __init__(self, name: str) -> None:
        self._name = name
        make = bot_class(name)
        with _guarded(name, MOVE_SECONDS):
            self._player = make()

    def choose(self, view: View) -> Ask:
        with _guarded(self._name, MOVE_SECONDS):
            return self._player.choose(view)

    def refused(self, ask: Ask, error: IllegalAskError) -> None:
        raise BotError(f"{self._name} made an illegal move, {ask!r:.100}: {error!s:.200}")


@contextmanager
def _guarded(name: str, seconds: int) -> Iterator[None]:
    """Run a bot's code. What it prints goes to standard error, out of the report's way."""
    try:
        with redirect_stdout(sys.stderr), strict_time_limit(seconds):
            yield
    except OutOfTime:
        raise BotError(f"{name} did not answer within {seconds} s") from None
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}{_place_in_bot(name, error)}: {error!s:.200}"
        raise BotError(f"{name} raised {cause}") from None


def _place_in_bot(name: str, error: BaseException) -> str:
    """The last line of the bot's own package that the error passed through, if any."""
    package, place = name.partition(":")[0].split(".")[0], ""
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__", "").split(".")[0] == package:
            place = f" at {Path(frame.f_code.co_filename).name}:{line}"
    return place
