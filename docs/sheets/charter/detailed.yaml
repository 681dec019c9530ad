name: The Ashwater Concession
turn: 29
date: Desnus 323
patron: grant
focus: production
resource_units: 41
unrest: 6
event_chance: 45
item_level: 6
accord: 7
culture: 5
economy: 8
magic: 3
technology: 5
hexes:
  C3: plains
  C2: forest, upgraded node
  B2: hill, observatory
  B3: aquatic, node
  D3: plains, node, road
  E4: hill, upgraded node, road
  F4: desert, node, road
  G5: plains
  G6: forest
  D2: mountain, node
  C4: marsh, node
  H4: forest, threat
  H5: hill, unclaimed
  I5: mountain, unscouted
settlements:
  Ashwater:
    hex: C3
    projects: [Government Seat, Factory, Hospital, Library, Defenses, Embassy]
  Lantern Bay:
    hex: G5
    projects: [Religious Institution, Restaurant Quarter]
projects: Waste Disposal
trade_deals: [Halcyon Freight]
characters:
  Ishka Vorn: {wisdom: 3, feats: Registered Dietitian}
  Tam Okoro: Soothing Orator
  Brix:
administrator: Ishka Vorn
problems: Crime Wave
income_losses:
  Strange Weather: {turns: 3, half: yes}
effects:
  Espionage: {magic: -3, turns: 2}
