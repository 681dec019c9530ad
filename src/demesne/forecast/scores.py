"""What each future is worth by an aim. Ruin is worth less than any future that lasts, whatever figures it left."""

from collections.abc import Sequence
from typing import NamedTuple

from demesne.engine.conditions import ENDED
from demesne.forecast.goals import Aim
from demesne.forecast.results import Forecast
from demesne.forecast.tally import Tally

Columns = list[tuple[str, bool]]  # of a tally's finals: each name, and whether it is an outcome


class Scores(NamedTuple):
    by_option: list[list[int]]  # and then by future
    ruin: int | None  # what ruin counts as, if that changed any score


def columns_of(forecast: Forecast) -> Columns:
    return [(name, False) for name in forecast.stats] + [(name, True) for name in forecast.outcomes]


def finals(tally: Tally, column: int) -> list[int]:
    return [tally.finals[future][column] for future in range(1, tally.runs + 1)]


def scored(aim: Aim, forecasts: Sequence[Forecast], tallies: Sequence[Tally]) -> Scores:
    columns = columns_of(forecasts[0])
    values = [finals(tally, columns.index((aim.name, aim.is_goal))) for tally in tallies]
    ended = [finals(tally, columns.index((ENDED, True))) for tally in tallies]
    futures = [list(zip(*option, strict=True)) for option in zip(values, ended, strict=True)]
    lasting = [value for option in futures for value, ruined in option if not ruined]
    if not aim.is_goal:
        worst = min((aim.sign * value for value in lasting), default=0)
        ruin = 0 if worst > 0 or not lasting else aim.sign * min(2 * worst, -1)
    elif aim.seeks_fate and not any(lasting) and all(_comes_with_ruin(aim.name, each) for each in forecasts):
        return Scores(values, None)  # ruin is what was asked for
    else:
        ruin = int(aim.sign < 0)
    scores = [[ruin if ruined else value for value, ruined in option] for option in futures]
    return Scores(scores, None if scores == values else ruin)


def _comes_with_ruin(outcome: str, forecast: Forecast) -> bool:
    so_far = zip(forecast.outcomes[outcome].by_turn, forecast.outcomes[ENDED].by_turn, strict=True)
    return all(met <= ended for met, ended in so_far)
