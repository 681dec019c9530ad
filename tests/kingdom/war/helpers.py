from demesne.engine.stats import total
from demesne.systems.kingdom.derived import armies
from tests.kingdom.game import Game, towns


def figures(kingdom, army):
    """Its hp, DV, OM and Consumption."""
    dv, om = total(armies.dv_parts(kingdom, army)), total(armies.om_parts(kingdom, army))
    return army.hp, dv, om, armies.weekly(kingdom, army)


def with_armies(buildings=None, rules=None, **each):
    """Each is deployed in the capital, D4, unless it says otherwise."""
    listed = {name: {"deployed": True} | army for name, army in each.items()}
    return Game(rules, armies=listed, settlements=towns(buildings), treasury=1000)
