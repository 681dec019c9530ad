"""Dice: notation, rolling and exact odds."""

from demesne.dice.expression import Dice, Odds, Roll, odds, parse, roll
from demesne.dice.totals import SPREADS

__all__ = ["SPREADS", "Dice", "Odds", "Roll", "odds", "parse", "roll"]
