"""A look back over a game: how many asks kept to the habits, and which habit to practise.

Each ask is judged from what its maker could know then, and never by how it turned out.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gofish.engine.events import Asked, View
from gofish.players.expert.policy import Expert
from gofish.system.text import counted
from gofish.table.coach.habits import Fact, Habit, Option, broken_habit, options
from gofish.table.coach.hints import KNOWN
from gofish.table.match import Match
from gofish.table.narration import NUMBERS, Narrator, hand_in_words, plural, wish_name

MOST_FAULTS = 3
KEPT_SECRET = "This game is unfinished, and a review would give cards away. Finish it first."


class Judgement(NamedTuple):
    """An ask is sound unless it broke a habit. `best` is what the habits would have asked."""

    move: int
    view: View
    made: Option
    best: Option
    broken: Habit | None
    is_well_spotted: bool


class KeyMoment(NamedTuple):
    move: int
    evidence: list[int]
    """The earlier moves that gave the clue."""
    text: str


class Review(NamedTuple):
    name: str
    asks: int
    sound: int
    moments: list[KeyMoment]
    habit: Habit | None


def reviews(match: Match, viewer: int | None = None) -> list[Review]:
    """Of the people, or else of every seat. Before the end, only a seat's own review is safe."""
    seats = match.people or tuple(range(match.game.seats))
    if not match.game.outcome and viewer is not None:
        seats = (viewer,)
    elif not match.game.outcome and len(seats) > 1:
        return []
    return [_review(match, seat) for seat in seats]


def review(match: Match, viewer: int | None = None) -> list[str]:
    """The reviews as lines of text."""
    return [line for one in reviews(match, viewer) for line in _lines(one, match)] or [KEPT_SECRET]


def _judgements(match: Match, seat: int) -> Iterator[Judgement]:
    """Play the game again. A bluff is not judged, and what the expert would ask is no fault."""
    game, expert = match.as_dealt(), Expert()
    for number, move in enumerate(match.moves, start=1):
        if move.seat == seat:
            view, face_up = game.view(seat), match.face_up(game)
            ranked = options(view, expert.clues(view, face_up))
            if made := next((option for option in ranked if option.ask == move.ask), None):
                broken = broken_habit(made, ranked[0], view.rules)
                if broken and expert.ranked(view, face_up)[0].ask == move.ask:
                    broken = None
                had_a_choice = any(not o.is_sure and o.ask.rank != made.ask.rank for o in ranked)
                is_well_spotted = made.fact == Fact.ASKED and had_a_choice
                yield Judgement(number, view, made, ranked[0], broken, is_well_spotted)
        game.step(move.ask)


def _review(match: Match, seat: int) -> Review:
    judged = list(_judgements(match, seat))
    faults = [one for one in judged if one.broken]
    habit = max(Habit, key=Counter(one.broken for one in faults).__getitem__) if faults else None
    # The habit to practise comes first, and one chance passed up again and again counts once.
    faults.sort(key=lambda one: (one.broken != habit, -one.best.held))
    shown = list({one.best.ask: one for one in reversed(faults)}.values())
    shown = sorted(shown, key=faults.index)[:MOST_FAULTS]
    missed = {one.best.ask for one in faults}
    if praised := [one for one in judged if one.is_well_spotted and one.made.ask not in missed]:
        shown.append(max(praised, key=lambda one: one.move - _asked_at(one.made, one.view)))
    narrator = Narrator(match.profiles, match.game.rules)
    asks = sum(move.seat == seat for move in match.moves)
    moments = sorted(_moment(one, narrator) for one in shown)
    return Review(match.profiles[seat].name, asks, asks - len(faults), moments, habit)


def _moment(judged: Judgement, narrator: Narrator) -> KeyMoment:
    move, view, made, best, broken, _ = judged

    def request(option: Option) -> str:
        return f"{narrator.as_object(option.ask.target)} for {wish_name(*option.ask[1:])}"

    hand = hand_in_words(view.hand, with_suits=view.rules.ask == "card")
    text = f"{narrator.name(view.seat)} held {hand}, and asked {request(made)}."
    if broken == Habit.COLLECT:
        why, evidence = _why_another_guess(made, best, view, narrator)
    else:
        why, evidence = _how_it_was_known(best if broken else made, view, narrator)
    verdict = f"Better to ask {request(best)}:" if broken else "Well spotted:"
    moral = f" {KNOWN}" if view.rules.book_size == 2 and broken == Habit.LISTEN else ""
    return KeyMoment(move, evidence, f"{text} {verdict} {why}.{moral}")


def _how_it_was_known(known: Option, view: View, narrator: Narrator) -> tuple[str, list[int]]:
    """A reason, and the moves that show it."""
    name, ranks = narrator.name(known.ask.target), plural(known.ask.rank)
    if known.fact == Fact.ON_SHOW:
        return f"{name}'s cards were face up", []
    move = _asked_at(known, view)
    if known.fact == Fact.DREW:
        return f"{name} had drawn one face up at move {move}", [move]
    if view.rules.book_size == 2:
        return f"{name} asked for {ranks}, so {name} had one", [move]
    what = f"one of the {ranks}" if known.ask.suit else ranks
    return f"{name} had asked for {what} at move {move}", [move]


def _why_another_guess(
    made: Option, best: Option, view: View, narrator: Narrator
) -> tuple[str, list[int]]:
    """A reason, and the moves that show it."""
    name, wish = narrator.name(made.ask.target), wish_name(*made.ask[1:])
    if view.rules.book_size == 2:
        no = f"{name} said no to {wish} at move {made.last_try.move}"
        if best.last_try.move:
            return f"{no}, and {plural(best.ask.rank)} had waited longer", [made.last_try.move]
        return f"{no}, so try something new", [made.last_try.move]
    if made.draws and made.held < best.held:
        return f"{NUMBERS[best.held]} {plural(best.ask.rank)} were a bigger pile", []
    if made.lacked_at < 0:
        return f"{narrator.name(best.ask.target)} had drawn more cards face down", []
    move, drawn = len(_asks_in(view.history[: made.lacked_at])), counted(made.draws, "card")
    lacked = f"{name} did not have {wish} after move {move}"
    return f"{lacked}, and had drawn {drawn} face down since", [move]


def _asked_at(option: Option, view: View) -> int:
    """The move in which the target last asked for the rank."""
    asks = enumerate(_asks_in(view.history), start=1)
    return max(n for n, move in asks if (move.seat, move.ask.rank) == option.ask[:2])


def _asks_in(history: Sequence[object]) -> list[Asked]:
    return [event for event in history if isinstance(event, Asked)]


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
        yield f"The habit to practise. {review.habit.in_words(match.game.rules)}"
    else:
        yield "No ask was a clear mistake, so there is no habit to change."
