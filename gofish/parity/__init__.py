"""Is it the same? Play the same sessions to two programs, and compare bytes and endings.

Read `sessions` for the vocabulary. Then follow one session: `harness` plays it, `compare` finds a
`Difference`, and `narrow` makes that small and settles its verdict. docs/contributing.md has a map.
"""

from gofish.system.compiler import require_posix

require_posix()
