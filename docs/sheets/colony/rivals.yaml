colonies:
  Jamesport:
    owner: england
    corporation: The Virginia Venture
    settlers: 85
    mercenaries: 15
    officers: 5
    mules: 5
    food: 600
    buildings: 8 farms, 14 granaries, 20 wood huts, 2 palisades
  San Telmo:
    owner: steward
    corporation: The House of Trade
    settlers: 60
    mercenaries: 40
    officers: 4
    food: 600
    buildings: 8 farms, 14 granaries, 10 roundhouses
    orders: {stance: raider}
