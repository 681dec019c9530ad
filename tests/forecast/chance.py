"""Tolerances for sampled figures: four standard errors."""

import math

import pytest

HIT = 21 / 36  # 2d6 + 1 against 8


def about(chance, runs):
    return pytest.approx(chance, abs=4 * math.sqrt(chance * (1 - chance) / runs))


def mean_about(mean, deviation, runs):
    return pytest.approx(mean, abs=4 * deviation / math.sqrt(runs))
