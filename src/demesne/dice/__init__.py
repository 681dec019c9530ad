"""Dice: notation, rolling and exact odds."""

from demesne.dice.expression import Dice, Odds, Roll, odds, parse, roll
from demesne.dice.totals import TOTALS

__all__ = ["TOTALS", "Dice", "Odds", "Roll", "odds", "parse", "roll"]
