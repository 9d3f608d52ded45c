"""The arena, where computer levels, users' bots and the C program are measured."""
