# Two settlements at odds, in their second year.
week: 61

settlements:
  Anvil Gate:
    owner: players
    people: dwarf
    founder: cleric
    mine: iron
    military: 13
    flexibility: 11
    resistance: 15
    technology: 14
    culture: 16
    influence: 9
    tier: 3
    xp: 74
    population: 96
    treasury: 2,340
    stock: 410
    traits: hardy
    holdings: smelter I, mining tools, watchtower
    projects:
      shrine: 3,150
      walls: {progress: 600, cost: 5400, dc: 14}
    ranks: {mining: 2}
    training: {influence: 4}
    connections:
      Saltbridge: [trade route, {embassy: 3}]  # the embassy has 3 weeks left
      Sootfang: {scouts: 2}
    quiet_weeks: 4
    effects:
      Price Slump: {sell_product: -4, turns: 2}
  Sootfang:
    owner: steward
    people: hobgoblin
    mine: copper
    military: 16
    flexibility: 12
    resistance: 14
    technology: 10
    culture: 7
    influence: 10
    tier: 2
    population: 75
    treasury: 900
    traits: warlike
    holdings: armor I
    orders: {stance: raider, focus: defense}

outsiders:
  Saltbridge: {defense: 18, tier: 4}
  The Wyrm's Larder: 21

catalogue:
  Great forge: {kind: building, cost: 6000, stat: technology, dc: 16, needs: workshop, gives: {craft: 2}}
