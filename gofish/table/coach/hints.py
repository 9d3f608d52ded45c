"""The expert's advice to a person, with its reason."""

from collections.abc import Sequence

from gofish.engine.events import Ask, Asked, View
from gofish.players.expert.policy import NONE_UP, Expert, FaceUp
from gofish.table.coach import wording
from gofish.table.coach.reasons import Gain, Option, gain_over, is_close, options
from gofish.table.narration import book_word, sentence
from gofish.table.profiles import Profile


def hint(view: View, profiles: Sequence[Profile], face_up: FaceUp = NONE_UP) -> tuple[Ask, str]:
    """The ask that the expert would make, the fact behind it, and how it compares with the next."""
    best, *others = options(view, profiles, Expert(), face_up)
    name = profiles[best.prospect.ask.target].name
    if not best.prospect.hit:
        text = f"Ask {name} for {wording.wish(best)}: it will miss, but so would any other ask."
        return best.prospect.ask, text
    now = 1 + len([event for event in view.history if isinstance(event, Asked)])
    clue = wording.clue(best, view, name, now)
    if outlook := _outlook(best, view):
        sentences = [f"Ask {name} for {wording.wish(best)}: {outlook}.", sentence(clue)]
    else:
        sentences = [f"Ask {name} for {wording.wish(best)}: {clue}."]
    if others:
        sentences.append(_comparison(best, others, view, profiles))
    return best.prospect.ask, " ".join(sentences)


def _outlook(best: Option, view: View) -> str:
    if best.prospect.is_sure_book:
        return f"that is sure to complete your {book_word(view.rules)}"
    if best.prospect.is_sure:
        return "that is sure to hit"
    chance = wording.chance(best, view)
    return f"the chance of a hit is {chance}" if chance else ""


def _comparison(
    best: Option, others: Sequence[Option], view: View, profiles: Sequence[Profile]
) -> str:
    def named(option: Option) -> str:
        whom = f" from {profiles[option.prospect.ask.target].name}" if len(profiles) > 2 else ""
        return wording.wish(option) + whom

    likeliest = max(others, key=lambda option: option.chance)
    if best.prospect.is_sure or round(likeliest.chance, 2) <= round(best.chance, 2):
        runner_up = named(others[0]) + wording.chance_in_brackets(others[0], view)
        if not best.prospect.is_sure and others[0].chance and is_close(best, others[0]):
            return f"It is a close choice with {runner_up}."
        return f"Next best: {runner_up}."
    if likeliest.prospect.is_sure:
        edge = "a sure hit"
    else:
        edge = f"likelier to hit{wording.chance_in_brackets(likeliest, view)}"
    gain = gain_over(best, likeliest, view)
    reason = wording.gain(gain, best, likeliest, view)
    text = f"Asking for {named(likeliest)} is {edge}, but {reason}."
    if gain != Gain.CLOSE and is_close(best, likeliest):
        text += " It is a close choice, so either will do."
    return text
