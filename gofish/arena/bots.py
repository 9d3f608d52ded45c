"""From a name on the command line to a player whose failures are reported by that name."""

import contextlib
import importlib
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, reduce
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from inspect import iscoroutinefunction
from itertools import groupby
from pathlib import Path
from types import ModuleType

from gofish.arena.isolation import strict_time_limit
from gofish.engine.chance import Chance
from gofish.engine.events import Ask, View
from gofish.errors import BotError, GoFishError, IllegalAskError, SettingsError
from gofish.players.computer import LEVELS, ComputerPlayer
from gofish.players.player import Player
from gofish.system.signals import OutOfTime, stop_signals

LEGACY = "legacy"
MOVE_SECONDS = 5
IMPORT_SECONDS = 60
NOT_THE_BOTS = (  # the files whose calls are left out of a bot's traceback
    f"{Path(__file__).parents[1]}{os.sep}",
    contextlib.__file__,
    importlib.__file__,
    "<frozen importlib",
)


def new_player(name: str, chance: Chance) -> Player:
    return ComputerPlayer(name, chance) if name in LEVELS else Bot(name)


def parts_of(name: str) -> tuple[str, str]:
    """The module or file, and the class, in a name such as `bots:Mine` or `./bots.py:Mine`."""
    source, _, inner = name.rpartition(":")
    if not (source.strip() and inner.strip()):
        known = ", ".join((*LEVELS, LEGACY))
        raise SettingsError(
            f"unknown player {name!r}; a player is {known}, module:Class or FILE.py:Class"
        )
    return source.strip(), inner.strip()


def with_notes_of(cause: Exception, error: GoFishError) -> GoFishError:
    """The error, with the notes that show how a bot came to fail."""
    for note in getattr(cause, "__notes__", ()):
        error.add_note(note)
    return error


@cache
def bot_class(name: str) -> Callable[[], Player]:
    source, inner = parts_of(name)
    try:
        with _guarded(name, IMPORT_SECONDS):
            found = reduce(getattr, inner.split("."), _module(source))
    except BotError as error:
        raise with_notes_of(error, SettingsError(f"cannot load a bot: {error}")) from None
    if not (isinstance(found, type) and hasattr(found, "choose")):
        raise SettingsError(f"{name} is not a class with a method choose(view)")
    if iscoroutinefunction(found.choose):
        raise SettingsError(f"{name} must have an ordinary choose(view), not an async one")
    return found


@cache
def _module(source: str) -> ModuleType:
    """Import a module or a file. A file is given another name if its own is already in use."""
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    path = Path(source.removesuffix(".py") + ".py").expanduser().absolute()
    is_path = Path(source).name != source
    if not (is_path or (path.is_file() and path.stem in sys.modules)):
        return import_module(source.removesuffix(".py"))
    sys.path.insert(0, str(path.parent))
    label = f"{path.stem}_{len(sys.modules)}" if path.stem in sys.modules else path.stem
    spec = spec_from_file_location(label, path)
    assert spec and spec.loader
    sys.modules[label] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


class Bot(Player):
    """A user's bot, made anew for each game."""

    _view: View

    def __init__(self, name: str) -> None:
        self._name = name
        make = bot_class(name)
        with _guarded(name, MOVE_SECONDS):
            self._player = make()

    def choose(self, view: View) -> Ask:
        self._view = view
        try:
            with _guarded(self._name, MOVE_SECONDS):
                return self._player.choose(view)
        except BotError as error:
            raise self._with_its_view(error) from None

    def refused(self, ask: Ask, error: IllegalAskError) -> None:
        cause = f"{self._name} made an illegal move, {ask!r:.100}: {error!s:.200}"
        raise self._with_its_view(BotError(cause))

    def _with_its_view(self, error: BotError) -> BotError:
        """The error, with notes on what the bot was last given."""
        hand = " ".join(map(str, self._view.hand))
        error.add_note(f"It was in seat {self._view.seat}, with this hand: {hand}")
        error.add_note("Its legal asks were:")
        for target, asks in groupby(self._view.legal_asks, key=lambda ask: ask.target):
            wishes = " ".join(f"{ask.rank}{ask.suit or ''}" for ask in asks)
            error.add_note(f"  of seat {target}: {wishes}")
        return error


@contextmanager
def _guarded(name: str, seconds: int) -> Iterator[None]:
    """Run a bot's code under a time limit, and turn whatever it raises into a `BotError`."""
    try:
        with strict_time_limit(seconds):
            yield
    except OutOfTime as error:
        raise _with_traceback(f"{name} did not answer within {seconds} s", error) from None
    except BaseException as error:
        if stop_signals.is_requested:
            raise KeyboardInterrupt from None
        raise _with_traceback(f"{name} raised {_cause(name, error)}", error) from None


def _with_traceback(cause: str, raised: BaseException) -> BotError:
    """A `BotError` whose notes are the calls in the bot's code that led to `raised`."""
    calls = traceback.extract_tb(raised.__traceback__)
    own_calls = [call for call in calls if not call.filename.startswith(NOT_THE_BOTS)]
    error = BotError(cause)
    if own_calls:
        error.add_note("Traceback (most recent call last):")
        for line in "".join(traceback.format_list(own_calls)).splitlines():
            error.add_note(line)
    return error


def _cause(name: str, error: BaseException) -> str:
    """The error, and the last line of the bot's own file or package that it passed through."""
    source, place = Path(parts_of(name)[0]), ""
    for frame, line in traceback.walk_tb(error.__traceback__):
        file = Path(frame.f_code.co_filename)
        package = frame.f_globals.get("__name__", "").split(".")[0]
        is_the_bots = file.stem == source.stem or package == source.name.split(".")[0]
        if is_the_bots and package != "gofish":
            place = f" at {file.name}:{line}"
    text = str(traceback.TracebackException.from_exception(error))  # `str(error)` could raise
    return f"{type(error).__name__}{place}: {text:.200}".removesuffix(": ")
