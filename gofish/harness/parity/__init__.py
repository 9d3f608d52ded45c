"""Is it Go Fish? What this game adds to `compare`.

Read `sessions` first. It adds the seed, the rules page and the recordings, and `command` adds
what status 1 means. docs/contributing.md has a map.
"""
