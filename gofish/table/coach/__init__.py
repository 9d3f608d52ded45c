"""Two habits that a child can copy: a hint before an ask, and a review afterwards."""
