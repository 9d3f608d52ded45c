"""The expert's advice to a person, with its reason."""

from collections.abc import Sequence

from gofish.engine.events import Ask, View
from gofish.players.expert.policy import CERTAIN, Expert
from gofish.players.expert.prospects import Prospect
from gofish.table.profiles import Profile
from gofish.table.words import NUMBERS, plural, wish_name


def hint(view: View, profiles: Sequence[Profile]) -> tuple[Ask, str]:
    """The ask that the expert would make from this view, and a sentence that says why."""
    best, *others = Expert().ranked(view)
    target, rank, suit = best.ask
    reason = _reason(best)
    sure = [choice.ask.rank for choice in others if choice.hit >= CERTAIN]
    if sure and best.hit < CERTAIN:
        reason += f"; the {plural(sure[0])} are a sure hit, but may grow if you wait"
    return best.ask, f"Ask {profiles[target].name} for {wish_name(rank, suit)}: {reason}."


def _reason(prospect: Prospect) -> str:
    if prospect.book >= CERTAIN:
        return "that is sure to complete your book"
    if prospect.hit >= CERTAIN:
        return "from the play so far, that is sure to hit"
    held = f"you hold {NUMBERS[prospect.held]}"
    if not prospect.hit:
        return f"it will miss, but {held} and may draw another"
    chance = f"the chance of a hit is about {min(max(prospect.hit, 0.01), 0.99):.0%}"
    return f"{held}{'' if prospect.is_secret else ', it gives nothing away,'} and {chance}"
