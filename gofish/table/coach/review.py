"""A look back over a game: how many asks were sound, the few that matter, and one habit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from gofish.engine.events import Ask
from gofish.system.text import counted
from gofish.table.coach import wording
from gofish.table.coach.judging import Judgement, judgements
from gofish.table.coach.reasons import Fact, Option
from gofish.table.match import Match
from gofish.table.narration import Narrator, book_word, hand_in_words, sentence

MOST_FAULTS = 3
KEPT_SECRET = "This game is unfinished, and a review would give cards away. Finish it first."


class Habit(Enum):
    LISTEN = "remember what the others ask for, since they must hold it"
    LOOK = "look at the cards that lie face up before you ask"
    WAIT_FOR_DRAWS = "after a no, wait until they have drawn a few cards before you ask again"
    COUNT = "count the cards that you have seen, to work out where the others must be"


class Moment(NamedTuple):
    move: int
    evidence: list[int]
    """The earlier moves that gave the clue."""
    text: str
    is_good: bool


class Review(NamedTuple):
    name: str
    asks: int
    sound: int
    moments: list[Moment]
    habit: Habit | None


def reviews(match: Match, viewer: int | None = None, is_open: bool = False) -> list[Review]:
    """Of the people, or else of every seat. Before the end, only a seat's own review is safe."""
    seats = match.people or tuple(range(match.game.seats))
    if not match.game.outcome and viewer is not None:
        seats = (viewer,)
    elif not match.game.outcome and len(seats) > 1:
        return []
    judged = list(judgements(match, seats, is_open))
    return [_review(match, seat, [j for j in judged if j.view.seat == seat]) for seat in seats]


def review(match: Match, viewer: int | None = None, is_open: bool = False) -> list[str]:
    """The reviews as lines of text."""
    found = reviews(match, viewer, is_open)
    return [line for one in found for line in _lines(one, match)] or [KEPT_SECRET]


def _review(match: Match, seat: int, judged: Sequence[Judgement]) -> Review:
    narrator = Narrator(match.profiles, match.game.rules)
    faults = [one for one in judged if one.better]
    moments = [_moment(one, narrator) for one in _worst(faults)]
    missed = [one.better.clue for one in faults if one.better]
    sure_hits = [one for one in judged if one.made.prospect.is_sure]
    well_spotted = [one for one in sure_hits if one.made.clue.move and one.made.clue not in missed]
    if well_spotted:  # the clue that was longest remembered
        best = max(well_spotted, key=lambda one: one.move - (one.made.clue.move or 0))
        moments.append(_moment(best, narrator))
    moments.sort()
    habits = Counter(map(_habit_against, faults))
    habit = habits.most_common(1)[0][0] if habits else None
    sound = len(judged) - len(faults)
    return Review(match.profiles[seat].name, len(judged), sound, moments, habit)


def _worst(faults: Sequence[Judgement]) -> list[Judgement]:
    """The costliest. One chance passed up again and again counts once."""
    distinct: dict[Ask | None, Judgement] = {}
    for fault in sorted(faults, key=lambda fault: -fault.cost):
        distinct.setdefault(fault.better and fault.better.prospect.ask, fault)
    return list(distinct.values())[:MOST_FAULTS]


def _habit_against(fault: Judgement) -> Habit:
    fact = fault.better and fault.better.clue.fact
    if fact == Fact.ON_SHOW:
        return Habit.LOOK
    if fact in (Fact.ASKED, Fact.COLLECTS, Fact.WAS_GIVEN):
        return Habit.LISTEN
    is_too_soon = fact != Fact.NOWHERE_ELSE and fault.made.clue.fact == Fact.HAD_NONE
    return Habit.WAIT_FOR_DRAWS if is_too_soon else Habit.COUNT


def _moment(judged: Judgement, narrator: Narrator) -> Moment:
    move, view, made, better, _ = judged
    asker = narrator.name(view.seat)

    def request(option: Option) -> str:
        target = narrator.as_object(option.prospect.ask.target)
        return f"{target} for {wording.wish(option)}"

    def clue(option: Option) -> str:
        return sentence(wording.clue(option, view, narrator.name(option.prospect.ask.target)))

    hand = hand_in_words(view.hand, with_suits=view.rules.ask == "card")
    text = f"{asker} held {hand}, and asked {request(made)}"
    if not better:
        return Moment(move, _evidence([made]), f"{text}. Well spotted! {clue(made)}", is_good=True)
    text += wording.chance_in_brackets(made, view)
    is_telling = made.clue.fact == Fact.HAD_NONE and not (better.prospect.is_sure and made.chance)
    text += f". {clue(made)}" if is_telling else "."
    if not better.prospect.is_sure and (scarce := wording.pair_down(made, view)):
        text += f" {sentence(scarce)}"
    if better.prospect.is_sure_book:
        gain = f"was a sure {book_word(view.rules)}"
    elif better.prospect.is_sure:
        gain = "was sure to hit"
    else:
        gain = f"was likelier to hit{wording.chance_in_brackets(better, view)}"
    text += f" Asking {request(better)} {gain}. {clue(better)}"
    return Moment(move, _evidence([made, better] if is_telling else [better]), text, is_good=False)


def _evidence(options: Sequence[Option]) -> list[int]:
    return sorted({option.clue.move for option in options if option.clue.move})


def _lines(review: Review, match: Match) -> Iterator[str]:
    narrator, moves = Narrator(match.profiles, match.game.rules), match.moves
    so_far = "" if match.game.outcome else " so far"
    if not review.asks:
        yield f"{review.name}: no asks{so_far}."
        return
    were = "was" if review.sound == 1 else "were"
    yield f"{review.name}: {review.sound} of {counted(review.asks, 'ask')} {were} sound{so_far}."
    for moment in review.moments:
        yield f"Move {moment.move}: {moment.text}"
        yield from (f"  {move}. {narrator.tell(moves[move - 1], None)}" for move in moment.evidence)
    if review.habit:
        yield f"The habit that would help most: {review.habit.value}."
    else:
        yield "No ask was a clear mistake, so there is no habit to change."
