"""Dice: notation, rolling and exact odds."""

from demesne.dice.expression import Dice, Odds, Roll, odds, parse, roll

__all__ = ["Dice", "Odds", "Roll", "odds", "parse", "roll"]
