"""Futuron Farms as someone would model it in Mesa, with d20 for the dice: what Demesne's speed is compared with.

It has the default example's rules and standing orders, and collects the same stats.
"""

import d20
import mesa

BAC = [0, *(step * 10**power for power in range(3, 10) for step in (1, 2, 5))]


class Enterprise(mesa.Agent):
    def __init__(self, model):
        super().__init__(model)
        self.level, self.maximum, self.purse, self.takings = 5, 11, 250_000, 0

    @property
    def bac(self):
        return BAC[self.level]

    def step(self):
        dealt_with = self.random.random() < 0.5
        net = d20.roll("2d6").total - (0 if dealt_with else d20.roll("2d6").total)
        settled = max(net, -(self.purse // self.bac))
        self.purse += settled * self.bac
        self.takings += settled * self.bac
        if net >= 3 and self.level < self.maximum:
            self.level += 1
        if lost := -((net - settled) // 3):
            survives = lost < self.level and d20.roll("2d6").total - lost - 3 >= 2
            self.level = self.level - lost if survives else 0
            self.model.running = survives


class Sector(mesa.Model):
    def __init__(self):
        super().__init__()
        Enterprise(self)
        stats = ("level", "maximum", "bac", "purse", "takings")
        self.collector = mesa.DataCollector(agent_reporters={stat: stat for stat in stats})

    def step(self):
        self.agents.do("step")
        self.collector.collect(self)


def play(runs, turns):
    """Returns how many turns were played."""
    played = 0
    for _ in range(runs):
        sector = Sector()
        while sector.running and sector.steps < turns:
            sector.step()
        played += sector.steps
    return played
