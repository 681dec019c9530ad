"""Many futures of a campaign, played by the steward on the real rules, and what they add up to."""
