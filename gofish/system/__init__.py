"""Files, signals, workers, progress and the C compiler. Nothing here knows about cards."""
