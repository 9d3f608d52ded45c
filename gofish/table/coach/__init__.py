"""The expert's advice to a person: a hint before an ask, and a review afterwards."""
