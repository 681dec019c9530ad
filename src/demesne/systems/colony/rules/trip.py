"""One trip of the company under its standing orders, a day at a time. Each day holds one action and one rest."""

from collections import Counter

from demesne.engine.lines import NOTABLE
from demesne.engine.turn import Turn
from demesne.engine.typed import counted, listed
from demesne.systems.colony.rules import factions, people, sites
from demesne.systems.colony.rules.battle import Side, monster, trade_blows
from demesne.systems.colony.rules.checks import dice_for, passes_skill
from demesne.systems.colony.rules.company import Company, bring_home, size, slots
from demesne.systems.colony.state import Colony, Encounter, Party, Site

GUIDED = 2  # added to a search that a guide leads
GIVES_UP = (
    "gives it up as too dangerous",
    "gives that up too",
    "leaves it to braver souls",
    "abandons that one as well",
)


class Trip:
    def __init__(self, colony: Colony, turn: Turn, party: Party, days: int, food: int) -> None:
        self.colony, self.turn, self.table = colony, turn, colony.tables.expedition
        self.company, self.roll = Company(colony, party), dice_for(colony, turn)
        light, most = slots(colony, party)
        self.light, self.limit = light - food, max(0, most - food)
        self.most_down = self.table.down_percent * size(party) // 100
        self.days = self.days_left = days
        self.goal = colony.sites.get(colony.orders.site)
        self.treasure = 0
        self.given_up = 0  # sites
        self.cleared: list[str] = []  # their names
        self.out = 0  # hexes from home
        self.here: list[Site] = []  # the sites known in this hex
        self.legs: list[list[str]] = [[]]  # its deeds, with a new list for each site

    def run(self) -> None:
        if self.goal:
            self.goal.given_up = False
        while self.going_on():
            if site := self.next_site():
                self.visit(site)
            else:
                self.explore()
        while self.out:
            self.out -= self.march(self.out)
        bring_home(self.colony, self.treasure)
        if self.turn.heard:
            self.turn.tell(self.tale())
            if self.cleared:
                self.turn.weigh(
                    NOTABLE, f"The company clears {listed(self.cleared)}, and brings home {self.treasure} treasure."
                )
        self.company.come_home(self.turn)
        sites.tidy(self.colony)

    def going_on(self) -> bool:
        """It turns for home when full, when too many are down, or when it has just the days to get there."""
        return self.treasure < self.limit and self.company.down <= self.most_down and self.days_left > self.out

    def next_site(self) -> Site | None:
        """The one that it was sent to; or one in this hex; or one with captives; or the nearest."""
        if self.goal and self.goal.promising:
            return self.goal
        for site in self.here:
            if site.promising:
                return site
        # There and back, with a day to work.
        best, reach = None, (self.days - 1) // 2
        for site in self.colony.sites.values():
            if site.distance <= reach and site.promising:
                if site.captives:
                    return site
                if best is None or site.distance < best.distance:
                    best = site
        return best

    # On the road

    def march(self, hexes: int) -> int:
        """A day's march of no more than this. Returns the hexes covered."""
        table, roll = self.table, self.roll
        pace = (table.burdened_movement if self.treasure > self.light else table.movement) // table.terrain
        if hexes > pace:
            hexes = max(1, pace)
        self.days_left -= 1
        for _ in range(hexes):
            if roll("1d6", "An encounter on a 1") == 1:
                self.meet_something()
        if roll("2d6", "Travel") - table.terrain < table.travel_roll:
            self.company.hurt_anyone(roll, 1)
        return hexes

    def meet_something(self) -> None:
        if factions.mood(self.roll("2d6", "A monster's reaction")) <= factions.UNFRIENDLY:
            beast = monster("a monster", self.roll("1d6", "Its hit dice"), 10 + self.roll("1d6", "Its armour"))
            won = self.fight(beast, ambushed=True)
            self.legs[-1].append(f"{'beats off' if won else 'flees from'} a monster on the road")

    def fight(self, foe: Side, *, ambushed: bool = False, blessing: int = 0) -> bool:
        us = self.company.as_side(self.out)
        us.to_hit += blessing
        loser = trade_blows(self.colony, self.turn, *((foe, us) if ambushed else (us, foe)))
        self.company.take_wounds(us.wounds)
        return loser is foe

    def travel(self, distance: int, *, unknown_way: bool = False) -> bool:
        """Make for another hex, this far from home. Whether it gets there with time to work."""
        self.here = []
        to_go = abs(distance - self.out) or min(1, distance)
        while to_go and self.going_on():
            if unknown_way and self.strays():
                self.march(to_go)
                continue
            covered = self.march(to_go)
            to_go -= covered
            self.out = distance - to_go if self.out <= distance else distance + to_go
        return not to_go and self.going_on()

    def strays(self) -> bool:
        if passes_skill(self.roll, "Navigation", self.company.skill("navigation")):
            return False
        lost = self.roll("1d6", "The right way all the same on a 6") < 6
        if lost:
            self.legs[-1].append("loses its way")
        return lost

    # At work

    def explore(self) -> None:
        """Search this hex, or if it has been searched enough, fresh ground."""
        found = len(self.here)
        if not self.out or found >= self.table.sites_per_hex:
            self.travel(self.out or self.roll("1d3", "Hexes to fresh ground"))
            return
        self.days_left -= 1
        guide = self.company.skills.get("guide")
        bonus = GUIDED if guide and passes_skill(self.roll, "Guide", guide) else 0
        if (roll := self.roll("1d6", "Exploring")) == 6 or roll + bonus > 2 * found:
            placed = [site for site in self.colony.sites.values() if site.hidden and site.distance == self.out]
            site = placed[0] if placed else sites.place(self.colony, self.out)
            site.hidden, site.visited = False, True
            self.here.append(site)
            self.legs.append([f"finds {site.name}"])

    def visit(self, site: Site) -> None:
        if site not in self.here:
            if self.travel(site.distance, unknown_way=not site.visited):
                self.legs.append([f"{'returns to' if site.visited else 'reaches'} {site.name}"])
                site.visited, self.here = True, [site]
            return
        self.days_left -= 1
        if self.treasure + site.open < self.limit and not (site.given_up or site.cleared):
            self.engage(site)
        if site.open:
            self.load(site)

    def load(self, site: Site) -> None:
        taken = min(site.open, self.limit - self.treasure)
        site.open, self.treasure = site.open - taken, self.treasure + taken

    def engage(self, site: Site) -> None:
        """Take the encounters in order, until one is failed."""
        colony = self.colony
        if site.haunted or not site.encounters:
            sites.survey(colony, self.turn, site)
        if 0 < site.refresh <= colony.week - site.last_engaged:
            site.passed = 0
        site.last_engaged = colony.week
        while site.opened < len(site.encounters) and self.overcomes(site, site.encounters[site.passed]):
            sites.pass_encounter(site)
        if site.cleared:
            self.cleared.append(site.name)
            self.legs[-1].append(f"clears it and frees {people.heads(site.captives)}" if site.captives else "clears it")
            colony.settlers, site.captives = colony.settlers + site.captives, 0

    def overcomes(self, site: Site, encounter: Encounter) -> bool:
        blessing = self.colony.bonus("supernatural") if encounter.supernatural else 0
        if encounter.hit_dice:
            foe = sites.as_side(encounter)
            won = self.fight(foe, blessing=blessing)
            self.legs[-1].append(f"{'defeats' if won else 'is driven out by'} {foe.name}")
            return won
        skill = self.company.skill(encounter.skill) + blessing - encounter.difficulty
        if passes_skill(self.roll, encounter.skill, skill):
            return True
        if encounter.difficulty:
            self.company.hurt_anyone(self.roll, encounter.difficulty * self.roll("1d6", "Harm from a failure"))
            if skill <= 1:
                site.given_up = True
                self.legs[-1].append(GIVES_UP[self.given_up % len(GIVES_UP)])
                self.given_up += 1
        return False

    def tale(self) -> str:
        told = [listed([deed + _times(count) for deed, count in Counter(leg).items()]) for leg in self.legs if leg]
        haul = f"with {self.treasure} treasure" if self.treasure else "empty-handed"
        down = f", carrying {self.company.down} sick and wounded" if self.company.down else ""
        told.append(f"is back after {counted(self.days - self.days_left, 'day')} {haul}{down}")
        return f"The company {'. It '.join(told)}."


def _times(count: int) -> str:
    return {1: "", 2: " twice"}.get(count, f" {count} times")
