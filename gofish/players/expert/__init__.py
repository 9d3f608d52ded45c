"""The expert. docs/computer-players.md goes through its modules in order."""
