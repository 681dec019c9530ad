name: Cape Fortune
turn: 31
date: July 1622
corporation:
  name: The Muscovy Adventurers
  experience: 2,150
  wealth: 12
  modifiers: {population: 1}
distance: Far, Far Away
ship: cog
next_sailing: 9        # weeks from now
months_owed: 3         # of the quota
quiet_months: 2
voyages:
  - {bound: out, weeks_out: 15, settlers: 20, materials: 400}
  - {bound: home, weeks_out: 12, treasure: 310}

settlers: 104
mercenaries: 25
officers:
  Margery Vane: {calling: fighter, level: 4}
  Brother Aldous: {calling: cleric, level: 2, stays: yes}
  Tomas Reed: guide
  Isobel Crane: {calling: specialist, level: 2, skills: {climb: 3, tinker: 2}}
leader: Margery Vane
mules: 6
food: 790
materials: 260
treasure: 140
equipment: {swivel gun: 2}

buildings:
  roundhouse: 13
  granary: 15
  farm: 10
  warehouse: 4
  strongroom: 5
  palisade: 4
  lumber mill: 1
damaged: {palisade: 1}
queue:
  - {building: palisade, repair: yes}
  - {building: wood tower, crew: 4, days_done: 20}
  - strongroom

factions:
  the Heron People: {distance: 2, strength: 14, reaction: 1}
  Fort Amsel: {kind: rival, distance: 5, strength: 20}
sites:
  the Jade Stair: 2
  the Drowned King's Tomb: {distance: 3, tier: 4, treasure: 600, hidden: yes}
orders: {trips: 2, trade_with: the Heron People, housing: roundhouse}
events: [23]
effects:
  Drilled militia: {armour: 1, to_hit: 1}
  Hangovers: {output: -1, turns: 1}
