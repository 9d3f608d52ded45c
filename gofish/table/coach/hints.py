"""Advice before an ask: what the habits say and why, or what the expert would do."""

from collections.abc import Sequence

from gofish.engine.events import Ask, View
from gofish.players.expert.policy import NONE_UP, Expert, FaceUp
from gofish.system.text import counted
from gofish.table.coach.chances import chance_in_brackets
from gofish.table.coach.habits import Fact, Option, options
from gofish.table.narration import plural, wish_name
from gofish.table.profiles import Profile

KNOWN = "When you know, ask!"
WAITING = "Waiting is a trick for later."


def hint(view: View, profiles: Sequence[Profile], face_up: FaceUp = NONE_UP) -> tuple[Ask, str]:
    """The ask that the habits choose, with the habit and the fact behind it."""
    hands = Expert().clues(view, face_up)
    best, *others = options(view, hands)
    target = profiles[best.ask.target]
    chance = chance_in_brackets(best, view, hands, target.level)
    reason = _reason(best, others, view, is_computer=bool(target.level))
    return best.ask, f"Ask {target.name} for {wish_name(*best.ask[1:])}{chance}: {reason}"


def experts_hint(
    view: View, profiles: Sequence[Profile], face_up: FaceUp = NONE_UP
) -> tuple[Ask, str]:
    """The expert's ask. It weighs too many things for any one of them to be its reason."""
    expert = Expert()
    ask, hands = expert.ranked(view, face_up)[0].ask, expert.clues(view, face_up)
    ranked = options(view, hands)
    [option] = [option for option in ranked if option.ask == ask]
    target = profiles[ask.target]
    chance = (
        " (a sure hit)" if option.is_sure else chance_in_brackets(option, view, hands, target.level)
    )
    text = f"The expert would ask {target.name} for {wish_name(*ask[1:])}{chance}"
    if ranked[0].is_sure and not option.is_sure:  # the first hint said to ask when you know
        text += f", and let {wish_name(*ranked[0].ask[1:])} wait. {WAITING}"
    else:
        text += "."
    return ask, text


def _advice_for_pairs(best: Option, others: Sequence[Option]) -> str:
    """Why a guess is best in a game of pairs, where no pile is bigger than another."""
    if not best.last_try.move:
        return "try something new"
    if all(best.last_try.move < other.last_try.move for other in others):
        return "try what has waited longest"
    return "give it another try"


def _reason(best: Option, others: Sequence[Option], view: View, is_computer: bool) -> str:
    it, has, whom = _pronouns(is_computer)
    ranks, by_card = plural(best.ask.rank), bool(best.ask.suit)
    match best.fact:
        case Fact.ON_SHOW:
            return f"look, {it} {has} {'it' if by_card else 'one'}. {KNOWN}"
        case Fact.DREW:
            return f"you saw {whom} draw one. {KNOWN}"
        case Fact.ASKED if by_card:
            return f"you saw who got that card. {KNOWN}"
        case Fact.ASKED:
            return f"{it} asked for {ranks}, so {it} {has} one. {KNOWN}"
        case Fact.NOWHERE_ELSE:
            return f"there is nowhere else left to look. {KNOWN}"
        case Fact.COLLECTS:
            return f"{it} asked for one of the {ranks}, so {it} may have this one."
        case Fact.HAS_NONE:
            return "nobody has what you need, so you will go fishing."
    return _reason_for_a_guess(best, others, view, is_computer)


def _reason_for_a_guess(
    best: Option, others: Sequence[Option], view: View, is_computer: bool
) -> str:
    it, has, whom = _pronouns(is_computer)
    ranks, by_card = plural(best.ask.rank), bool(best.ask.suit)
    if bigger := [other for other in others if other.held > best.held]:
        skipped = plural(max(bigger, key=lambda other: other.held).ask.rank)
        return f"go for your next biggest pile. Nobody else can have {skipped} just now."
    wish = "that card" if by_card else ranks
    if best.lacked_at < 0:
        fact = f"Nobody has asked {whom} for {wish} yet."
    else:
        lacked = "lacked that one" if by_card else f"had no {ranks}"
        drawn = counted(best.draws, "card")
        fact = f"{it.title()} {has} drawn {drawn} face down since {it} {lacked}."
    if view.rules.book_size == 2:
        return f"{_advice_for_pairs(best, others)}. {fact}"
    is_level = any(o.held == best.held and o.ask.rank != best.ask.rank for o in others)
    return f"{'no pile of yours is bigger' if is_level else 'go for your biggest pile'}. {fact}"


def _pronouns(is_computer: bool) -> tuple[str, str, str]:
    return ("it", "has", "it") if is_computer else ("they", "have", "them")
