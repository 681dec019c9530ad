"""How the steward fares from the 50 BP start. Usage: python bench/steward.py [GAMES]"""

import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

from demesne.campaign.founding import found
from demesne.engine.run.silent import SilentTurn
from demesne.systems.kingdom import SYSTEM

TURNS = 60


def game(stance: str, seed: int) -> tuple[str | None, int]:
    """How one game on its own map ended, and its Size. A kingdom that fell counts as Size 0."""
    world = found(SYSTEM, seed, rules={}, skip_themes=())
    kingdom = world.domains["kingdom"]
    kingdom.orders.stance = stance
    SilentTurn(SYSTEM, world, Random(seed)).play(TURNS)
    return kingdom.ended, 0 if kingdom.ended else SYSTEM.figures(kingdom)["size"]


def main(games: int) -> None:
    print("| Stance | Anarchy | Destroyed | Size: 10th percentile | Median | 90th |\n|---|---|---|---|---|---|")
    with ProcessPoolExecutor() as workers:
        for stance in ("cautious", "balanced", "expansionist"):
            ends, sizes = zip(*workers.map(partial(game, stance), range(games), chunksize=10), strict=True)
            low, *_, high = statistics.quantiles(sizes, n=10)
            lost = " | ".join(f"{ends.count(end) / games:.1%}" for end in ("anarchy", "destroyed"))
            print(f"| {stance} | {lost} | {low:.0f} | {statistics.median(sizes):.0f} | {high:.0f} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 500)
