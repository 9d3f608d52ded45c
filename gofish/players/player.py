"""The interface that every player implements, and the one for a person."""

from abc import ABC, abstractmethod
from typing import Protocol

from gofish.engine.events import Ask, View
from gofish.errors import IllegalAskError


class Player(ABC):
    """Anyone who can sit at the table. A bot needs only `choose`.

    >>> class Lowest(Player):
    ...     def choose(self, view):
    ...         return view.legal_asks[0]
    >>> Game(seed=1).play([Lowest(), Lowest()]).scores
    (10, 3)
    """

    @abstractmethod
    def choose(self, view: View) -> Ask:
        """The next ask, which should be one of `view.legal_asks`."""

    def refused(self, ask: Ask, error: IllegalAskError) -> None:
        """Hear that an ask was illegal. A player who returns from this is asked again."""
        raise error


class Dialogue(Protocol):
    """A front end's way of talking with a person."""

    def read_ask(self, view: View) -> Ask: ...
    def explain_refusal(self, ask: Ask, error: IllegalAskError) -> None: ...


class HumanPlayer(Player):
    """Passes on a person's choices. A wrong one is explained and costs nothing."""

    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue = dialogue

    def choose(self, view: View) -> Ask:
        return self._dialogue.read_ask(view)

    def refused(self, ask: Ask, error: IllegalAskError) -> None:
        self._dialogue.explain_refusal(ask, error)
