"""Running the Python port inside this process, which is far quicker than starting it."""

import io
import shlex
import sys
import traceback
from contextlib import suppress
from typing import Any, BinaryIO, NamedTuple

from gofish.classic import ClassicDialogue
from gofish.console import ConsoleIO
from gofish.errors import EndOfInputError
from gofish.parity.command import SEED, TIME_CAP, Command
from gofish.parity.sessions import Crash, Ending, Run, Session
from gofish.system.limits import OUTPUT_CAP, Limit
from gofish.system.signals import OutOfTime, time_limit


class Screen(io.BytesIO):
    """Holds output, up to the cap. A buffer in front of it spares most writes the check."""

    def write(self, data: Any) -> int:
        if self.tell() > OUTPUT_CAP:
            raise BufferError
        return super().write(data)


class Port(NamedTuple):
    """The default candidate."""

    seconds: float = TIME_CAP

    def as_command(self) -> Command:
        python = shlex.quote(sys.executable)
        return Command.parse(f"{python} -P -m gofish classic --seed {SEED}", self.seconds)

    def run(self, session: Session) -> Run:
        return self.play(session.seed, io.BytesIO(session.typed), Screen())

    def examine(self, session: Session, run: Run) -> Run:
        return self.as_command().examine(session, run) if run.was_stopped else run

    def play(self, seed: int, keyboard: BinaryIO, screen: Screen) -> Run:
        buffer = io.BufferedWriter(screen)
        try:
            with time_limit(self.seconds):
                ClassicDialogue(ConsoleIO(keyboard, buffer), seed).run()
            run = Run(b"", Ending.GAME_OVER, status=0)
        except EndOfInputError:
            run = Run(b"", Ending.INPUT_ENDED, status=1)
        except OutOfTime:
            run = Run(b"", Ending.HANG, limit=Limit.TIME)
        except BufferError:
            run = Run(b"", Ending.FLOOD, limit=Limit.OUTPUT)
        except Exception:
            errors = traceback.format_exc().encode(errors="replace")
            run = Run(b"", Ending.CRASH, errors, status=1, crash=Crash.EXCEPTION)
        with suppress(BufferError):
            buffer.flush()
        return run._replace(output=screen.getvalue())
