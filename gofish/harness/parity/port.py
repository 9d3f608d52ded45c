"""Running the Python port inside this process, which is far quicker than starting it."""

import io
import os
import sys
import traceback
from contextlib import suppress
from typing import Any, BinaryIO, NamedTuple

from gofish.classic import ClassicDialogue
from gofish.console import ConsoleIO
from gofish.errors import EndOfInputError, HarnessError
from gofish.harness.compare.runs import Fault, Run
from gofish.harness.parity.game_command import SEED, GameCommand
from gofish.harness.parity.sessions import GAME_OVER, INPUT_ENDED, Part, Session
from gofish.harness.programs.build_folder import DEFAULT_SECONDS
from gofish.system.folders import PACKAGE
from gofish.system.limits import OUTPUT_CAP, Limit
from gofish.system.processes import Launch
from gofish.system.signals import OutOfTime, time_limit


class FloodError(HarnessError):
    """The port has printed more than a run may."""


class Screen(io.BytesIO):
    """Holds output, up to the cap. A buffer in front of it spares most writes the check."""

    def write(self, data: Any) -> int:
        if self.tell() > OUTPUT_CAP:
            raise FloodError("the port floods its output")
        return super().write(data)


class Port(NamedTuple):
    """The default candidate."""

    seconds: float = DEFAULT_SECONDS

    def as_command(self) -> GameCommand:
        """`gofish classic`, from this very copy of the package and not another installed one."""
        argv = [sys.executable, "-m", "gofish", "classic", "--seed"]
        environment = os.environ | {"PYTHONSAFEPATH": ""}  # so that -m looks in the folder first
        return GameCommand(Launch(argv, environment, self.seconds, PACKAGE.parent), [SEED])

    def run(self, session: Session) -> Run:
        if session.part == Part.GOLDENS:  # started as users start it, to try its exit status
            return self.as_command().run(session)
        return session.run_of_port or self.play(session.seed, io.BytesIO(session.typed), Screen())

    def examine(self, session: Session, run: Run) -> Run:
        return self.as_command().examine(session, run) if run.limit else run

    def play(self, seed: int, keyboard: BinaryIO, screen: Screen) -> Run:
        buffer = io.BufferedWriter(screen)
        try:
            with time_limit(self.seconds):
                ClassicDialogue(ConsoleIO(keyboard, buffer), seed).run()
            run = Run(b"", GAME_OVER)
        except EndOfInputError:
            run = Run(b"", INPUT_ENDED)
        except OutOfTime:
            run = Run(b"", None, fault=Fault.HANG, limit=Limit.TIME)
        except FloodError:
            run = Run(b"", None, fault=Fault.FLOOD, limit=Limit.OUTPUT)
        except Exception:
            run = Run(b"", 1, traceback.format_exc().encode(errors="replace"), Fault.CRASH)
        with suppress(FloodError):
            buffer.flush()
        with screen:  # once it is closed, Python does not try to flush the buffer again
            return run._replace(output=screen.getvalue())
