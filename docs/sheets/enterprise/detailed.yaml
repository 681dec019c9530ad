turn: 4
year: 1108

planets:
  Forge: {hex: "0304", uwp: A420987-D, pbg: "313"}
  Candlemas: {hex: "0306", uwp: A786898-B, pbg: "702", focus: trade}
  Brack:
    hex: "0405"
    inhabitants: 90,000,000
    tech_level: 11
    codes: Na
  Wick: {hex: "0102", population: 6, tech_level: 8, codes: [agricultural, rich], focus: local}

owners:
  Ilsa Okonkwo:
    purse: Cr2,400,000
    administration: 1
  Dace Marlowe:
    purse: Cr90,000
    administration: none
  House Teague: {purse: 50000000, administration: 2, side: steward}

enterprises:
  Okonkwo Drives:
    owner: Ilsa Okonkwo
    field: starship parts
    kind: industrial
    focus: trade
    planets: Forge, Candlemas # headquarters first
    level: 8
    takings: Cr1,900,000
    threat: The navy has frozen its export licence
    orders: {threats_dealt_with: 75, on_loss: avert_collapse, reserve: 500000}
  The Wick Arms:
    owner: Dace Marlowe
    field: brewing
    kind: agricultural
    focus: local
    planets: Wick
    level: 4
  Teague Yards: {owner: House Teague, field: starship parts, kind: industrial, planets: Forge, level: 12}

rivals:
  Drift Breweries: {field: brewing, level: 16, planets: [Wick, Brack]}
