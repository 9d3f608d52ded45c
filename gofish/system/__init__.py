"""Processes, their limits, signals, workers and files. Nothing here knows about cards."""
