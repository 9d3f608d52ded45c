"""What the expert weighs about an ask, as numbers from about 0 to 1."""

from collections.abc import Iterator, Sequence

from gofish.engine.cards import Rank
from gofish.engine.events import View
from gofish.players.expert.clues import Clues
from gofish.players.expert.prospects import CERTAIN, Prospect

Features = dict[str, float]


def features(view: View, hands: Sequence[Clues], options: Sequence[Prospect]) -> Iterator[Features]:
    own, table = hands[view.seat], _of_table(view)
    targets = {option.ask.target for option in options}
    temptations = {seat: hands[seat].temptations(own) for seat in targets}
    for option in options:
        seat = option.ask.target
        threat = _of_threat(option, hands[seat], temptations[seat])
        yield _of_ask(option, own, hands[seat]) | threat | table


def _of_ask(p: Prospect, own: Clues, target: Clues) -> Features:
    """A guess may miss. A grab is sure to hit, but leaves the rank's last card at large."""
    is_guess = not p.is_sure
    kept_last_draw = target.drawn_at[-1:] == target.draws[-1:]
    return {
        "holds two": p.held == 2,
        "holds three": p.held == 3,
        "guess": is_guess,
        "guess, to hit": is_guess * p.hit * 2,
        "guess, to hit with more": is_guess * p.hit * (p.held - 1) * 2,
        "guess at the last draw": is_guess * kept_last_draw * p.just_drawn * 5,
        "guess at a rank already told": is_guess * (not p.is_secret) * p.hit * 2,
        "grab": p.is_sure and p.all_in_hands < CERTAIN,
        "book": p.book,
        "rest within reach": p.all_in_hands,
        "lucky draw": p.lucky * 5,
        "held elsewhere": p.elsewhere,
        "secret": p.is_secret,
        "own draws since lacking": min(1, own.draws_since_lacking(p.ask.rank) / 8),
    }


def _of_threat(p: Prospect, target: Clues, temptations: dict[Rank, int]) -> Features:
    """How soon the target may ask for the rank, going by how it has chosen so far."""
    rank, repeats = p.ask.rank, target.habits["repeats"]
    in_rotation = (target.habits["in rotation"] + 0.5) / (repeats + 1)
    by_temptation = (target.habits["by temptation"] + 0.5) / (repeats + 1)
    is_orderly = target.habits["in rotation"] == repeats
    due = 1 / (1 + target.asked_before(rank)) if rank in temptations else 0
    tempting = temptations[rank] / (max(temptations.values()) or 1) if rank in temptations else 0
    return {
        "target is known to hold two": rank in temptations and target.count(rank) > 1,
        "target's known ranks": len(temptations) / 5,
        "target's hidden cards": len(target.drawn_at) / 8,
        "target always rotates": is_orderly,
        "target often rotates": in_rotation,
        "target is often tempted": by_temptation,
        "due": due,
        "due, from one who rotates": due * is_orderly,
        "tempting": tempting,
        "tempting, to one who is tempted": tempting * by_temptation,
    }


def _of_table(view: View) -> Features:
    return {
        "pool": view.pool_size / 38,
        "pool nearly empty": 3 / (view.pool_size + 3),
        "crowd": 1 - 1 / (len(view.books) - 1),
        "ends early": bool(view.rules.early_ends()),
        "luck counts": view.rules.rewards_luck(),
        "always": 1,
    }
