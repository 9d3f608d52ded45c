"""Those who choose the asks: people and computers. Each sees only a `View`."""
