"""The score: five plain shares, each measured from bytes and endings. See docs/grading.md."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import floor
from statistics import fmean
from typing import NamedTuple

from gofish.grading.games import TYPO, is_pro
from gofish.harness.compare.runs import Fault, Run, lines_of
from gofish.harness.parity.game_command import GameCommand
from gofish.harness.parity.seeding import follows_seed
from gofish.harness.parity.sessions import PAGE, Part, Session
from gofish.harness.parity.transcript import lines_read
from gofish.system.limits import OutOfBudgetError
from gofish.system.text import shared_start

MISREPORTED = 0.75  # the credit for a game that is played rightly, but shows wrong ranks or numbers
_RANK_OR_NUMBER = re.compile(rb"\d+|\b[AJQK]\b(?! [a-z])")  # but not the A of "A book"
_SQUEEZED_RULES_PAGE = re.compile(rb"(?s)\Ainstructions\?(?!yourhandis:).+?(?=yourhandis:|\Z)")


class Parts(NamedTuple):
    """The five parts of a score, each a share from 0 to 1."""

    play: float = 0
    wording: float = 0
    finishing: float = 0
    sessions: float = 0
    exactness: float = 0

    def score(self) -> float:
        """The weighted sum, rounded down so that only parity gets 1."""
        total = sum(share * weight for share, weight in zip(self, WEIGHTS, strict=True))
        return rounded_down(total)


WEIGHTS = Parts(play=0.6, wording=0.2, finishing=0.1, sessions=0.05, exactness=0.05)


class Attempt(NamedTuple):
    """A case with both runs. `got` is None if it was not played, which earns nothing."""

    case: Session
    expected: Run
    got: Run | None


class Measurement(NamedTuple):
    """The shares, and what may make them doubtful."""

    parts: Parts
    may_ignore_seed: bool = False
    is_cut_short: bool = False
    """Whether a limit kept its wrong games from a closer look."""


def measure(attempts: Sequence[Attempt], program: GameCommand) -> Measurement:
    games = [attempt for attempt in attempts if attempt.case.part == Part.ORDINARY]
    if not games:
        return Measurement(Parts())
    was_ever_stopped = any(attempt.got and attempt.got.limit for attempt in attempts)
    if not was_ever_stopped:
        with suppress(OutOfBudgetError):
            return _measure_closely(attempts, games, program)
    shares = [_credit(game) for game in games]
    return Measurement(_parts(attempts, games, shares), is_cut_short=min(shares) < 1)


def _measure_closely(
    attempts: Sequence[Attempt], games: list[Attempt], program: GameCommand
) -> Measurement:
    """The measurement, with more runs to look at the seed and at each wrong game."""
    right_games = sum(_credit(game) == 1 for game in games)
    is_seeded = right_games > 1 or follows_seed(program)  # one may be right by luck
    if is_seeded is False:
        shares = [0.0] * len(games)
    else:
        shares = [_credit_on_a_closer_look(game, program) for game in games]
    return Measurement(_parts(attempts, games, shares), may_ignore_seed=not is_seeded)


def plays_the_old_game(attempts: Sequence[Attempt], old_runs: Mapping[Session, Run]) -> bool:
    """Whether it follows the game of 1979, and not a changed reference, where the two part.

    Either its bytes or its ranks and numbers must show that, and neither may show the reverse.
    """
    votes_by_bytes = votes_by_ranks = 0
    for case, new, got in attempts:
        if got and (old := old_runs.get(case)):
            outputs = got.output, old.output, new.output
            votes_by_bytes += _vote_for_the_old(*outputs)
            votes_by_ranks += _vote_for_the_old(*map(_RANK_OR_NUMBER.findall, outputs))
    votes = votes_by_bytes, votes_by_ranks
    return any(vote > 0 for vote in votes) and all(vote >= 0 for vote in votes)


def _vote_for_the_old(got: Sequence[object], old: Sequence[object], new: Sequence[object]) -> int:
    """1 if a run follows the old game for longer than the new one, -1 for the reverse, or 0."""
    lead = shared_start(got, old) - shared_start(got, new)
    if lead == 0:
        return 0
    return 1 if lead > 0 else -1


def rounded_down(share: float) -> float:
    return floor(round(100 * share, 9)) / 100


def _parts(attempts: Sequence[Attempt], games: list[Attempt], shares: list[float]) -> Parts:
    by_level: dict[bool, list[float]] = {False: [], True: []}
    for game, share in zip(games, shares, strict=True):
        by_level[is_pro(game.case)].append(share)
    finished = {game.got.output for game in games if game.got and _is_finished(game)}
    return Parts(
        play=min(map(fmean, by_level.values())),
        wording=_wording_share(attempts),
        finishing=len(finished) / len(games),  # one game, printed again and again, counts once
        sessions=fmean(map(_matches_but_for_white_space, attempts)),
        exactness=fmean(map(_matches, attempts)),
    )


def _credit(game: Attempt) -> float:
    """1 if every rank and number is right. Otherwise half the share before the first wrong one."""
    if not game.got:
        return 0
    if _squeezed(game.got.output) == _squeezed(game.expected.output):
        return 1
    right = _RANK_OR_NUMBER.findall(game.expected.output)
    printed = _RANK_OR_NUMBER.findall(game.got.output)
    if printed == right:
        return 1
    share_before_the_slip = shared_start(right, printed) / max(1, len(right))
    return share_before_the_slip / 2


def _credit_on_a_closer_look(game: Attempt, program: GameCommand) -> float:
    """A game's credit, with more runs of the program for what `_credit` cannot see."""
    share = _credit(game)
    if not game.got or share == 1:
        return share
    if _needs_the_same_lines(game, program):
        return MISREPORTED
    if game.got.fault == Fault.CRASH:  # its last output may have been lost in a buffer
        return _credit(game._replace(got=program.run(game.case, live=True)))
    return share


def _needs_the_same_lines(game: Attempt, program: GameCommand) -> bool:
    """Whether the program ends the game on the very line that the reference does.

    It has then played the same game, however it prints it. To find out, a typo is slipped in after
    that line, where it must change nothing, and before it, where it must be noticed.
    """
    session = game.case
    lines, used = lines_of(session.typed), lines_read(session.typed, game.expected.output)

    def notices_a_typo(at: int) -> bool:
        run = program.run(session.with_input(b"".join([*lines[:at], TYPO, *lines[at:]])))
        return not game.got or run.output != game.got.output

    last = used.count(b"\n")
    return not notices_a_typo(last) and notices_a_typo(last - 1)


def _wording_share(attempts: Sequence[Attempt]) -> float:
    """Of the reference's distinct phrases, the share that the program ever prints."""
    texts = (attempt.case.masked(attempt.expected.output) for attempt in attempts)
    pieces = {piece for text in texts for piece in text.replace(b": ", b":\n").split(b"\n")}
    phrases = set(map(_words, pieces)) - {b"", _words(PAGE)}
    missing = phrases
    for printed in (_words(attempt.got.output) for attempt in attempts if attempt.got):
        missing = {phrase for phrase in missing if phrase not in printed}
    return 1 - len(missing) / len(phrases)


def _is_finished(game: Attempt) -> bool:
    _, expected, got = game
    if not got or got.ending != expected.ending:
        return False
    return len(_squeezed(got.output)) >= len(_squeezed(expected.output)) / 4


def _matches(attempt: Attempt) -> bool:
    case, expected, got = attempt
    return got is not None and case.are_alike(got, expected)


def _matches_but_for_white_space(attempt: Attempt) -> bool:
    _, expected, got = attempt
    if not got or got.ending != expected.ending:
        return False
    if _matches(attempt):
        return True
    one, other = (_SQUEEZED_RULES_PAGE.sub(PAGE, _squeezed(run.output)) for run in (got, expected))
    return one == other


def _squeezed(text: bytes) -> bytes:
    return text.translate(None, b" \t\r\n")


def _words(text: bytes) -> bytes:
    """The text without its ranks, numbers and white space. Who wins is luck, and not wording."""
    return _squeezed(text).replace(b"Youwin", b"Iwin").translate(None, b"0123456789AJQK")
