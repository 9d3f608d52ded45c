"""Is it Go Fish? What this game adds to `compare`.

Read `sessions` first. It adds the seed, the rules page and the recordings, and `game_command` adds
what status 1 means. `check` runs all that follows a plan's play.
docs/contributing.md has a map.
"""
