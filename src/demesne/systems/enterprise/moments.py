"""The windows and the point of an enterprise's year."""

PLANS, OPEN_YEAR, YEAR_ENDS = "plans", "open_year", "year_ends"
