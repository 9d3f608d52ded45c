"""The expert: `clues` reads the history, `odds` places the unseen cards, `policy` chooses."""
