"""Why is it not the same? This may guess at a cause, but no verdict depends on it."""
