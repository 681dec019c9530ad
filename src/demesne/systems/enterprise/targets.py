"""What a modifier can add to."""

TARGETS = {
    "maximum_level": "Maximum level",
    "income": "Income in BAC",
    "losses": "Losses in BAC",
    "threat": "BAC lost to a threat that strikes",
    "reward": "BAC gained if no threat strikes",
    "survival": "Throws against collapse",
}
