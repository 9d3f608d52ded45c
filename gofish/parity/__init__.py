"""The parity harness: play the same sessions to two programs and explain any difference."""

import sys

from gofish.errors import HarnessError

if sys.platform == "win32":
    raise HarnessError("running the C program needs a POSIX system; on Windows, try WSL")
