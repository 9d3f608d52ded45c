"""What the expert weighs about an ask, as numbers from about 0 to 1.

A guess may miss. A grab is sure to hit, but leaves the rank's last card at large; it often pays to
put one off, as the target may draw that card in the meantime. An orderly player repeats asks in
rotation. A tempted one goes where the most cards have been drawn.

tools/sparring/expert.c has the same features in the same order, for tuning.
"""

from collections.abc import Iterator, Mapping, Sequence

from gofish.engine.cards import Rank
from gofish.engine.events import View
from gofish.players.expert.clues import Clues
from gofish.players.expert.prospects import CERTAIN, Prospect

Features = dict[str, float]


def features(view: View, hands: Sequence[Clues], options: Sequence[Prospect]) -> Iterator[Features]:
    own, lateness = hands[view.seat], 1 / (view.pool_size or 1)
    ranks = len({card.rank for card in view.hand})
    targets = {option.ask.target for option in options}
    settings = {seat: _setting(view, hands[seat]) for seat in targets}
    temptations = {seat: hands[seat].temptations(own) for seat in targets}
    for p in options:
        target, setting = hands[p.ask.target], settings[p.ask.target]
        yield {
            **_gain(p),
            **_guess(p, target, lateness),
            **_grab(p, target, own, setting, lateness, temptations[p.ask.target]),
            **_appearance(p, own, ranks),
            **setting,
        }


def _gain(p: Prospect) -> Features:
    told = p.is_secret * (1 - p.hit)
    return {
        "hit": p.hit,
        "book": p.book,
        "hit with the rest within reach": p.hit * p.all_in_hands,
        "lucky draw": p.lucky,
        "secret told": told,
        "secret told, with more": told * (p.held - 1),
        "secret told to a holder": told * p.elsewhere,
    }


def _guess(p: Prospect, target: Clues, lateness: float) -> Features:
    is_guess, is_orderly, extra = not p.is_sure, target.is_orderly, p.held - 1
    # A card from an older draw would by now have been used to take ours, or have been named.
    at_last_draw = is_guess * p.just_drawn * (target.drawn_at[-1:] == target.draws[-1:])
    at_older_draws = is_guess * (p.hit - p.just_drawn)
    used = at_older_draws * (not p.is_secret)
    named = at_older_draws * p.is_secret * target.has_just_repeated
    return {
        "guess with a pair": is_guess and extra == 1,
        "guess with three": is_guess and extra > 1,
        "guess with more, to hit": is_guess * extra * p.hit,
        "guess with more, late": is_guess * extra * lateness,
        "guess at an orderly player's last draw": is_guess * is_orderly * p.just_drawn,
        "guess at what an orderly player would have used": is_orderly * used,
        "guess at what anyone would have used": 2 * used,
        "guess at what anyone would have named": 2 * named,
        "the same, with more": 2 * named * extra,
        "guess at the last draw": 5 * at_last_draw,
        "guess at the last draw, with more": 5 * at_last_draw * extra,
        "guess at a rank already told": is_guess and not p.is_secret,
    }


def _grab(
    p: Prospect,
    target: Clues,
    own: Clues,
    setting: Features,
    lateness: float,
    worth: Mapping[Rank, int],
) -> Features:
    """Much of this is about how soon the target may ask for the rank, and so take ours."""
    is_grab, is_orderly = p.is_sure and p.all_in_hands < CERTAIN, target.is_orderly
    due = 1 / (1 + target.asked_before(p.ask.rank)) if is_grab else 0
    tempting = worth.get(p.ask.rank, 0) / max([1, *worth.values()]) if is_grab else 0
    return {
        "grab": is_grab,
        "grab, late": is_grab * lateness,
        "grab, early": is_grab * setting["pool"],
        "grab with a pair": is_grab and p.held > 1,
        "grab of a pair": is_grab and target.count(p.ask.rank) > 1,
        "grab of a rank already told": is_grab and not p.is_secret,
        "grab from an orderly player": is_grab and is_orderly,
        "grab before being asked": due * is_orderly,
        "grab of a rank long left alone": due,
        "grab of a tempting rank": tempting,
        "grab of a tempting rank, from a tempted player": tempting * setting["target is tempted"],
        "grab after many draws of ours": is_grab * worth.get(p.ask.rank, 0) / len(own.draws),
        "grab of one of few known ranks": is_grab / max(1, len(worth)),
    }


def _appearance(p: Prospect, own: Clues, ranks: int) -> Features:
    """How our own hand and habits look to an opponent who counts."""
    waiting = 0 if p.is_secret else own.asked_before(p.ask.rank)
    return {
        "own draws since lacking": own.draws_since_lacking(p.ask.rank) / len(own.draws),
        "own rank long left alone": (not p.is_secret) / (1 + waiting),
        "guess that ends our being orderly": not p.is_sure and own.is_orderly and waiting > 0,
        "we are orderly": own.is_orderly,
        "own hidden cards": len(own.drawn_at) / 8,
        "own ranks": ranks / 5,
    }


def _setting(view: View, target: Clues) -> Features:
    """Facts that hold for every rank. They matter only combined with others, in patterns."""
    repeats = target.habits["repeats"]
    return {
        "target is orderly": target.is_orderly,
        "target often rotates": (target.habits["in rotation"] + 0.5) / (repeats + 1),
        "target is tempted": (target.habits["by temptation"] + 0.5) / (repeats + 1),
        "target asks in vain": target.habits["in vain"] / (repeats + 1),
        "target repeats itself": repeats / len(target.draws),
        "target's hidden cards": len(target.drawn_at) / 8,
        "target's known ranks": len(target.ranks()) / 5,
        "pool": view.pool_size / 38,
        "crowd": 1 - 1 / (len(view.books) - 1),
        "ends early": bool(view.rules.early_ends()),
        "luck counts": view.rules.rewards_luck(),
        "always": 1,
    }
