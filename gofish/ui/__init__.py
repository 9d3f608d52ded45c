"""The front ends, which turn typing into asks and events into words or pictures."""
