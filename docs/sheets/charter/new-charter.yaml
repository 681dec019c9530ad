# A new charter on the GM's own map.
name: The Verdance Trust
date: Gozran 321
patron: conservation
free_point: accord
focus: research
boosts: culture, economy
hexes:
  C3: plains
  C2: forest, unclaimed
  B2: hill, threat
  B3: aquatic, unclaimed
  D2: mountain, unscouted
  D3: marsh, unscouted, threat
settlements:
  First Light: C3
