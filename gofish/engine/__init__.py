"""The rules, with no input, output or wording. Start at `game`."""
