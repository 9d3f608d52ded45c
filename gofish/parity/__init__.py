"""The parity harness: play the same sessions to two programs and explain any difference."""
