"""How much works? Hand-ins, their scores and the gradebook. Start at `exam`."""
