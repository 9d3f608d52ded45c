"""The expert's advice to a person, with its reason."""

from collections.abc import Sequence

from gofish.engine.events import Ask, View
from gofish.players.expert.policy import NONE_UP, Expert, FaceUp
from gofish.players.expert.prospects import CERTAIN, Prospect
from gofish.table.narration import NUMBERS, book_word, wish_name
from gofish.table.profiles import Profile

LONG_SHOT = 0.15
MUCH_LIKELIER = 0.05


def hint(view: View, profiles: Sequence[Profile], face_up: FaceUp = NONE_UP) -> tuple[Ask, str]:
    """The ask that the expert would make from this view, why, and the runner-up."""
    best, *others = Expert().ranked(view, face_up)
    target, rank, suit = best.ask
    names = [profile.name for profile in profiles] if len(profiles) > 2 else []
    reason = _reason(best, book_word(view.rules))
    sentences = [f"Ask {profiles[target].name} for {wish_name(rank, suit)}: {reason}."]
    if best.hit and not best.is_sure and (excuse := _excuse(best, others, names)):
        sentences.append(excuse)
    if others:
        sentences.append(f"Next best: {_wish(others[0], names)} ({chance_of(others[0])}).")
    return best.ask, " ".join(sentences)


def chance_of(prospect: Prospect) -> str:
    """Such as `about 30%`. Only what is certain is called so."""
    if prospect.is_sure or not prospect.hit:
        return "a sure hit" if prospect.hit else "a sure miss"
    return f"about {min(max(prospect.hit, 0.01), 0.99):.0%}"


def _wish(prospect: Prospect, names: Sequence[str]) -> str:
    target, rank, suit = prospect.ask
    return wish_name(rank, suit) + (f" from {names[target]}" if names else "")


def _reason(prospect: Prospect, book: str) -> str:
    if prospect.is_sure_book:
        return f"that is sure to complete your {book}"
    if prospect.is_sure:
        return "from what you have seen, that is sure to hit"
    if not prospect.hit:
        return "it will miss, but so would any other ask"
    return f"you hold {NUMBERS[prospect.held]}, and the chance of a hit is {chance_of(prospect)}"


def _excuse(best: Prospect, others: Sequence[Prospect], names: Sequence[str]) -> str:
    """Why the advice is a long shot, or passes over a sure hit, if it does either."""
    if not others:
        return "You have no other rank to ask for."
    likeliest = max(others, key=lambda other: other.hit)
    asking = f"Asking for {_wish(likeliest, names)}"
    if likeliest.is_sure:
        may_grow = not likeliest.ask.suit and likeliest.all_in_hands < CERTAIN
        why = "may bring more if you wait" if may_grow else "the expert would leave it for later"
        return f"{asking} is a sure hit, but {why}."
    if best.hit >= LONG_SHOT:
        return ""
    if likeliest.hit - best.hit < MUCH_LIKELIER:
        return "It is a long shot, but no ask is much likelier."
    if likeliest.is_secret and (likeliest.held > best.held or not best.is_secret):
        why = "a miss would tell that you hold that rank"
    elif best.held > likeliest.held:
        why = "the long shot would bring you nearer to a book"
    else:
        why = "the expert has found that the long shot pays better"
    return f"{asking} is likelier to hit, but {why}."
