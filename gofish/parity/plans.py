"""What a check plays: the goldens, then the fingerprints, and then generated sessions."""

from collections.abc import Sequence
from functools import partial

from gofish.compare.play import Plan
from gofish.engine.chance import MAX_SEED
from gofish.parity.generate import ENOUGH_FOR_ANY_GAME, generate
from gofish.parity.sessions import GAME_OVER, GamePair, Session

DEFAULT_SESSIONS = 1000


def plan_of(
    pair: GamePair,
    recordings: Sequence[Session],
    sessions: int = 0,
    seed: int = 0,
    max_seed: int = MAX_SEED,
    is_variant: bool = False,
) -> Plan[Session]:
    """A variant is a game that was changed on purpose. It gets only the recordings' inputs."""
    if is_variant:
        recordings = [session.with_input(session.typed) for session in recordings]
    generator = partial(_for_a_variant if is_variant else generate, seed, max_seed=max_seed)
    return Plan(pair, recordings, sessions, generator)


def _for_a_variant(seed: int, number: int, max_seed: int) -> Session:
    """What was typed at the port soon stops fitting a changed game, so more input follows it."""
    session = generate(seed, number, max_seed)
    if session.run_of_port and session.run_of_port.ending == GAME_OVER:
        return session.with_input(session.typed + ENOUGH_FOR_ANY_GAME)
    return session
