"""What is kept on disk: saved games, the statistics drawn from them, and preferences."""
