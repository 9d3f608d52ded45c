"""The newer game: who sits down, saving, words, and the plain and full-screen tables."""
