"""Why is it not the same? This may guess at a cause, but no count or score depends on it."""
