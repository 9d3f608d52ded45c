"""The coach's reasons in words."""

from gofish.engine.events import View
from gofish.system.text import counted
from gofish.table.coach.chances import can_be_quoted
from gofish.table.coach.reasons import Fact, Gain, Option
from gofish.table.narration import NUMBERS, book_word, plural, wish_name


def wish(option: Option) -> str:
    return wish_name(option.prospect.ask.rank, option.prospect.ask.suit)


def chance(option: Option, view: View) -> str:
    """Such as `about 30%`. It is empty where a guess's chance cannot be trusted so far."""
    if option.prospect.is_sure:
        return "a sure hit"
    if not option.prospect.hit:
        return "a sure miss"
    return f"about {min(max(option.chance, 0.01), 0.99):.0%}" if can_be_quoted(view) else ""


def chance_in_brackets(option: Option, view: View) -> str:
    text = chance(option, view)
    return f" ({text})" if text else ""


def clue(option: Option, view: View, name: str, now: int | None = None) -> str:
    """The fact behind an ask to `name`. A hint gives `now`, the number of the move to be made."""
    (fact, move, draws, gave_all), ask = option.clue, option.prospect.ask
    has, when = "had", f"at move {move}"
    if now and move:
        has, when = "has", "on the last move" if now - move == 1 else f"{now - move} moves ago"
    elif now:
        has = "has"
    lacked = f"had no {wish(option)}{' left' if gave_all else ''}"
    if ask.suit:
        lacked = f"{'gave away' if gave_all else 'did not have'} {wish(option)}"
    if not draws:
        since = f"and {has} drawn no hidden card since"
    elif option.prospect.hit:
        since = f"but {has} drawn {counted(draws, 'hidden card')} since"
    else:
        since = "and the cards drawn since had all been ruled out"
    cards = counted(view.hand_sizes[ask.target], "card")
    one = wish(option) if ask.suit else f"one of the {wish(option)}"
    return {
        Fact.ON_SHOW: f"{name}'s cards {'are' if now else 'were'} face up",
        Fact.ASKED: f"{name} asked for {wish(option)} {when}, and {has} given none away",
        Fact.WAS_GIVEN: f"{name} was seen to get {one} {when}",
        Fact.NOWHERE_ELSE: f"every other place {has} been ruled out",
        Fact.HAD_NONE: f"{name} {lacked} {when}, {since}",
        Fact.COLLECTS: f"{name} asked for one of the other {plural(ask.rank)} {when}, so {has} at"
        " least one",
        Fact.UNTRIED: f"{name} {has} {cards}, and {has} not been asked for {wish(option)}",
    }[fact]


def pair_down(option: Option, view: View) -> str:
    """With pairs, this is why one untried rank is less likely than another."""
    rank = option.prospect.ask.rank
    if not any(rank in books for books in view.books):
        return ""
    return f"a pair of {plural(rank)} was down, so only one other was left"


def gain(kind: Gain, best: Option, likelier: Option, view: View) -> str:
    """What follows `..., but`."""
    ours, other = best.prospect, likelier.prospect
    rank, book = ours.ask.rank, book_word(view.rules)
    held, secret = f"{NUMBERS[ours.held]} {plural(rank)}", plural(other.ask.rank)
    return {
        Gain.CAN_WAIT: "waiting may win you more of them, unless they ask you first",
        Gain.MAKES_A_BOOK: f"one more {rank.name.lower()} makes a {book}",
        Gain.NEARER_A_BOOK: f"you hold {held}, so a hit takes you nearer a {book}",
        Gain.KEEPS_A_SECRET: f"nobody knows that you hold {secret}, and asking would tell them",
        Gain.TELLS_LESS: f"asking would put your {NUMBERS[other.held]} {secret} at risk",
        Gain.MORE_TO_DRAW: f"after a miss you are likelier to draw {plural(rank)}",
        Gain.CLOSE: "it is a close choice",
        Gain.UNCLEAR: "the expert plays it this way; no one fact decides it",
    }[kind]
