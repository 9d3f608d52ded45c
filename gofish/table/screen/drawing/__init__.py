"""From a `Scene` to a grid of characters. Start at `frame`."""
