"""Facts about a program's design, read from its source. They never enter a score."""
