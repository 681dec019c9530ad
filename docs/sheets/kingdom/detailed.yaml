# A kingdom with part of its map, one settlement on the grid and one known by counts.
name: Stagmark
turn: 25
date: Pharast 4712
alignment: Neutral Good
party_level: 6

size: 14
economy: 34
loyalty: 29
stability: 33
unrest: 2
consumption: 3
treasury: 27
fame: 3

leaders:
  ruler: {name: Ysolde Varn, cha: 4, pc: yes, class: paladin, level: 6, diplomacy: 13, focus: economy}
  magister: {name: Sefa Nightjar, int: 5, pc: yes, class: witch, level: 6}
  treasurer: Osric Pell
  warden: 3
  royal_enforcer: vacant

edicts: {holidays: 6, promotion: token, taxation: light}

hexes:
  D4: plains, river, road
  D3: plains, river, farm, road
  C4: plains, farm
  C5: hills, resource, mine
  D5: forest, sawmill
  E5: forest, unclaimed
  E4: hills, ruin, unexplored
improvements: {farms: 7, mines: 1, quarries: 0, sawmills: 2}

settlements:
  Stagfall:
    hex: D4
    water: south
    complete: yes
    buildings:
      house: [c3, d3]
      inn: c2
      shop: d2
      town_hall: c4-d4
      mill: c6
      city_wall: north
    discounts: [barracks, jail]
  Oxford:
    buildings: {houses: 2, tavern: 1, shrine: 1}

neighbours:
  Brevoy: {size: 120, economy: 90, alignment: CN, attitude: friendly, relation: treaty}
  Pitax: {attitude: unfriendly}

armies:
  Stagfall Guard: {size: small, acr: 2}

event_last_month: yes
events:
  Bandit Activity: {age: 2}
  Industrial Accident: {age: 1, place: C5, price: 7}
effects:
  Good Weather: {loyalty_checks: 4, turns: 1}
