"""The parity harness: play the same sessions to two programs and explain any difference."""

from gofish.system.compiler import require_posix

require_posix()
