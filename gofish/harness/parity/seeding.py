"""Making a Go Fish program repeatable: finding the way in which the seed reaches it."""

import re
from contextlib import suppress
from typing import NamedTuple

from gofish.errors import HarnessError
from gofish.harness.compare.pair import Program
from gofish.harness.parity.game_command import SEED, GameCommand
from gofish.harness.parity.generate import WHOLE_GAME
from gofish.harness.parity.sessions import Session
from gofish.harness.programs import legacy
from gofish.harness.programs.build_folder import ProgramKind, Runnable
from gofish.harness.programs.sanitizers import SANITIZER_STATUS
from gofish.system.limits import OutOfBudgetError
from gofish.system.processes import Launch, StartError

SAME_EVERYWHERE = {"LC_ALL": "C.UTF-8", "PYTHONHASHSEED": "0"}
SANITIZER_OPTIONS = {
    # The first lets a program built with AddressSanitizer accept a preloaded library.
    "ASAN_OPTIONS": f"verify_asan_link_order=0:exitcode={SANITIZER_STATUS}",
    "UBSAN_OPTIONS": f"exitcode={SANITIZER_STATUS}",
}


class GameProgram(NamedTuple):
    """A program, and the way to give it a session."""

    runnable: Runnable
    command: GameCommand


def seeded(runnable: Runnable) -> GameCommand:
    """The command that gives a program its seed.

    A typed command says with `{seed}` where the seed goes, or else gets the shim preloaded. For any
    other program three ways are tried: the shim alone, an argument, and the option --seed. If none
    works, it gets the argument, so that the report shows what it does with that.
    """
    launch = runnable.launch.with_variables(SAME_EVERYWHERE)
    launch = _with_values_in_front(launch, SANITIZER_OPTIONS)
    if runnable.kind == ProgramKind.COMMAND:
        if not any(SEED in argument for argument in launch.argv):
            launch = _preloaded(launch)
        return GameCommand(launch._replace(argv=[]), arguments=launch.argv)
    if runnable.kind == ProgramKind.EXECUTABLE and legacy.CAN_PRELOAD:
        launch = _preloaded(launch)
    by_shim = GameCommand(launch, [])
    by_argument = GameCommand(launch, [SEED])
    by_option = GameCommand(launch, ["--seed", SEED])
    for command in (by_shim, by_argument, by_option):
        first = command.run(Session(b"n\n", seed=1))
        if first.limit:  # each further try would take the whole time limit
            break
        if _varies_with_the_seed_alone(command, b"n\n", first.output):
            return command
    return by_argument


def follows_seed(program: Program[Session]) -> bool | None:
    """Whether one seed gives the same game twice, and another a different one.

    None if the program prints nothing to judge by, or a limit stands in the way.
    """
    with suppress(OutOfBudgetError):
        first = program.run(Session(WHOLE_GAME, seed=1))
        if first.output and not first.limit:
            return _varies_with_the_seed_alone(program, WHOLE_GAME, first.output)
    return None


def _varies_with_the_seed_alone(program: Program[Session], typed: bytes, for_seed_1: bytes) -> bool:
    for_seed_2 = program.run(Session(typed, seed=2)).output
    for_seed_1_again = program.run(Session(typed, seed=1)).output
    return for_seed_1_again == for_seed_1 and for_seed_2 != for_seed_1


def _preloaded(launch: Launch) -> Launch:
    if not legacy.CAN_PRELOAD:
        raise StartError(
            "only Linux can seed a ready-made program from outside:"
            f" give its source code, or put {SEED} in the command"
        )
    shim = legacy.build_preload()
    if re.search("[:;]", str(shim.parent)):
        raise HarnessError(f"the loader cannot use {shim.parent}; move it with XDG_CACHE_HOME")
    if " " not in str(shim):
        return _with_values_in_front(launch, {"LD_PRELOAD": str(shim)})
    # LD_PRELOAD is split at spaces. Searching a folder is not, but slows every start.
    return _with_values_in_front(
        launch, {"LD_PRELOAD": shim.name, "LD_LIBRARY_PATH": str(shim.parent)}
    )


def _with_values_in_front(launch: Launch, ours: dict[str, str]) -> Launch:
    """The launch with our values before the user's own, which are kept and have the last word."""
    joined = {}
    for name, value in ours.items():
        users_value = launch.environment.get(name)
        joined[name] = f"{value}:{users_value}" if users_value else value
    return launch.with_variables(joined)
