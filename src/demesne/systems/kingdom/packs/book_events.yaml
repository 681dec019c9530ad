name: Book Events
system: kingdom
text: >-
  The kingdom events of Paizo's Ultimate Campaign, in place of the usual table, and in our own words. Where the book
  needs a particular hex, lot or building type, these take any that will do, and what they cannot apply stays on the
  sheet as a reminder. A Plague or a Drug Den does not spread. The figures for a Pilgrimage are ours.

dice: 1d100
events:
  - {title: A Blessing and More, rolls: 1-2, do: [event: Natural Blessing, event: random]}
  - {title: Fair Skies and More, rolls: 3-4, do: [event: Good Weather, event: random]}
  - title: Good for the Kingdom
    rolls: 5-25
    table:
      1-7: Archaeological Find
      8-12: Diplomatic Overture
      13-20: Discovery
      21-31: Economic Boom
      32-39: Festive Invitation
      40-53: Food Surplus
      54-66: Good Weather
      67-75: Land Rush
      76-85: Natural Blessing
      86-90: New Subjects
      91-100: Political Calm
  - title: Bad for the Kingdom
    rolls: 26-50
    table:
      1-5: Assassination Attempt
      6-18: Bandit Activity
      19-28: Feud
      29-41: Food Shortage
      42-51: Improvement Demand
      52-59: Inquisition
      60-64: Large Disaster
      65-76: Monster Attack
      77-84: Plague
      85-92: Public Scandal
      93-100: Smugglers
  - title: Good for a Settlement
    rolls: 51-75
    table:
      1-14: Boomtown
      15-26: Discovery
      27-40: Justice Prevails
      41-46: Noblesse Oblige
      47-58: Outstanding Success
      59-66: Pilgrimage
      67-72: Remarkable Treasure
      73-81: Unexpected Find
      82-93: Visiting Celebrity
      94-100: Wealthy Immigrant
  - title: Bad for a Settlement
    rolls: 76-96
    table:
      1-10: Building Demand
      11-17: Crop Failure
      18-25: Cult Activity
      26-33: Drug Den
      34-41: Feud
      42-49: Inquisition
      50-54: Localized Disaster
      55-61: Monster Attack
      62-66: Plague
      67-74: Sensational Crime
      75-80: Slavers
      81-90: Squatters
      91-100: Vandals
  - {title: Bandits and More, rolls: 97, do: [event: Bandit Activity, event: random]}
  - {title: Squatters and More, rolls: 98, do: [event: Squatters, event: random]}
  - {title: A Monster and More, rolls: 99, do: [event: Monster Attack, event: random]}
  - {title: Vandals and More, rolls: 100, do: [event: Vandals, event: random]}

  - title: Archaeological Find
    text: A plough turns up a carved step, and under it there is another.
    rule: Lore +1, and a Museum gains exhibits.
    do:
      - change: {lore: 1}
      - if: count(museum)
        then: {tell: "The Museum gains exhibits worth 10,000 gp."}

  - title: Assassination Attempt
    text: There is one servant too many at dinner.
    rule: Unless Stability passes, an NPC leader dies, for Unrest +1d6. Against a PC, play it as an encounter.
    themes: [death]
    do:
      - check: stability
        success: {tell: The guards get there first.}
        failure:
          - deed: kill_leader
          - change: {unrest: 1d6}

  - title: Bandit Activity
    text: The carts come in lighter than they set out.
    themes: [crime]
    do:
      - check: stability
        failure: {change: {treasury: -1d6!}}

  - title: Boomtown
    text: Every bed in town is let twice over, and nobody asks where the money comes from.
    rule: For a turn, Economy +1 for each business in an average settlement, and Corruption +1d4.
    needs: settlements
    do:
      - modifier: {economy: businesses / settlements}
        turns: 1
      - modifier: {corruption: 1d4}
        turns: 1

  - title: Building Demand
    text: The people have views on the skyline.
    rule: Build something (d% 1-75) or demolish something, or take Unrest +1 a turn. A Loyalty check can refuse it.
    needs: lots
    continues: yes
    first:
      - let: {before: lots}
      - roll: 1d100
        rows:
          1-75: [let: {wish: 1}, {note: The people want something new built, meanwhile: yes}]
          76-100: [let: {wish: -1}, {note: The people want a building pulled down, meanwhile: yes}]
    do:
      - if: (lots - before) * wish > 0
        then: [tell: The people have what they asked for., end]
      - &demand
        if: age
        then:
          - choose: The demand is still unmet. What now?
            options:
              - option: Let them wait
                do: {change: {unrest: 1}}
              - option: Refuse it outright
                do:
                  - check: loyalty
                    success: [change: {loyalty: -2, unrest: 1}, end]
                    failure: {change: {unrest: 1}}

  - title: Crop Failure
    text: The wheat stands tall, and the ears are empty.
    rule: Stability twice. The Farms round a settlement save half as much if one fails, and nothing if both do.
    needs: count(farm) and settlements
    do:
      - check: [stability, stability]
        partial: {modifier: {consumption: "min(7, count(farm))"}, until: upkeep_ends}
        failure: {deed: spoil_farms}

  - title: Cult Activity
    text: The same odd mark is chalked on more doors every morning.
    themes: [cults]
    needs: settlements
    continues: yes
    do:
      - check: [loyalty, stability]
        success: end
        partial: [change: {unrest: 1, productivity: -1, society: -1, stability: -1}, end]
        failure: {change: {unrest: 2, productivity: -2, society: -2, stability: -2}}

  - title: Diplomatic Overture
    text: An envoy arrives with a very good horse and a very long speech.
    do:
      - change: {treasury: 1d4}
      - roll: 1d100
        rows:
          1-60: {note: A neighbour offers to exchange embassies, turns: 2}
          61-90: {note: A neighbour offers a treaty, turns: 2}
          91-100: {note: A neighbour offers an alliance, turns: 2}

  - title: Discovery
    text: A scholar runs through the streets in a nightshirt, shouting.
    do: {change: {fame: 1, lore: 1d4}}

  - title: Drug Den
    text: A sweet smoke leaks from a cellar, and those who go down are slow to come up.
    themes: [drugs]
    needs: settlements
    continues: yes
    do:
      - check: [loyalty, stability]
        bonus: &vice -count(dance hall, tenement, waterfront) / max(1, settlements)
        success: end
        partial: {change: {crime: 1, unrest: 1}}
        failure: {change: {crime: 1, unrest: 1, economy: -1, loyalty: -1, stability: -1}}

  - title: Economic Boom
    text: Everything that the kingdom makes is suddenly in fashion.
    do: {change: {treasury: 1d6!}}

  - title: Festive Invitation
    text: A gilt card comes from a neighbouring court. Gifts are not expected, it says, twice.
    do:
      - let: {gifts: 1d4}
      - choose: Do the leaders go?
        options:
          - option: Go, with gifts
            cost: gifts
            do: {modifier: {society: 1, fame: 1, edict_checks: 2}, turns: 12}
          - option: Send regrets

  - title: Feud
    text: Two great families have stopped speaking, and started hiring.
    continues: yes
    do:
      - check: loyalty
        success: [change: {unrest: 1}, end]
        failure: {change: {corruption: 1, unrest: 1d6}}

  - title: Food Shortage
    text: The loaves are smaller this month, and greyer.
    rule: The next Consumption is half as much again if Stability passes, and double if not.
    do:
      - check: stability
        success: {modifier: {consumption: consumption / 2}, until: upkeep_ends}
        failure: {modifier: {consumption: consumption}, until: upkeep_ends}

  - title: Food Surplus
    text: The barn doors will not shut.
    rule: The next Consumption is halved.
    do: {modifier: {consumption: -ceil(consumption / 2)}, until: upkeep_ends}

  - title: Good Weather
    text: It rains only at night, and only on the fields.
    do: {modifier: {economy: 2, loyalty: 2, productivity: 2}, turns: 1}

  - title: Improvement Demand
    text: The country folk have views on the countryside.
    rule: Improve a hex (d% 1-75) or clear one, or take Unrest +1 a turn. A Loyalty check can refuse it.
    needs: size
    continues: yes
    first:
      - let: {before: &works "count(farm, fishery, mine, quarry, sawmill, road, fort, watchtower, canal, aqueduct)"}
      - roll: 1d100
        rows:
          1-75: [let: {wish: 1}, {note: The people want more land improved, meanwhile: yes}]
          76-100: [let: {wish: -1}, {note: The people want an improvement cleared away, meanwhile: yes}]
    do:
      - let: {works: *works}
      - if: (works - before) * wish > 0
        then: [tell: The people have what they asked for., end]
      - *demand

  - title: Inquisition
    text: Earnest people have drawn up a list, and are going from door to door with it.
    rule: Loyalty each turn, until it passes twice running. Lore, Loyalty, Productivity and Stability suffer.
    themes: [persecution]
    continues: yes
    first: {let: {checked: 0}}
    do:
      - check: loyalty
        success:
          - if: checked
            then: end
          - let: {checked: 1}
          - change: {lore: -1, loyalty: -1, productivity: -1, stability: -1}
        failure:
          - let: {checked: 0}
          - change: {infamy: 1, law: 1, lore: -2, loyalty: -2, productivity: -2, stability: -2}

  - title: Justice Prevails
    text: For once the right person is in the dock.
    do: {change: {law: 1, loyalty: 1, crime: -1, unrest: -1}}

  - title: Land Rush
    text: Settlers have put up fences without waiting to be asked.
    needs: size
    do:
      - roll: 1d4
        rows:
          1: {deed: give_improvement, what: farm}
          2: {deed: give_improvement, what: mine}
          3: {deed: give_improvement, what: quarry}
          4: {deed: give_improvement, what: sawmill}
      - change: {productivity: -1, society: -1, stability: -1}
      - check: loyalty
        success: {change: {unrest: 1}}
        failure: {change: {unrest: 1d4}}

  - title: Large Disaster
    text: The sky over the fields turns a colour that nobody likes.
    rule: One improvement, and on a 6 another 1d6, is destroyed unless Stability passes, for Unrest +1 each.
    themes: [disaster]
    needs: count(farm, fishery, mine, quarry, sawmill, road, fort, watchtower, canal, aqueduct)
    do:
      - let: {struck: 1}
      - roll: 1d6
        rows: {6: {let: {struck: 1 + 1d6}}}
      - repeat: struck
        do:
          - check: stability
            failure: [deed: destroy_improvement, change: {unrest: 1}]

  - title: Localized Disaster
    text: The bells ring all night, and in the morning there is a gap in the street.
    rule: 1d6 buildings, and on a 6 another 1d6, are each destroyed unless Stability passes.
    themes: [disaster]
    needs: lots
    do:
      - let: {struck: 1d6}
      - if: struck = 6
        then: {let: {struck: 6 + 1d6}}
      - repeat: struck
        do:
          - check: stability
            failure: {deed: destroy_building}

  - title: Monster Attack
    text: Something large has moved in, and regards the neighbours as a larder.
    rule: The PCs kill it, or Stability does. Otherwise Unrest +4 a turn, and at 5 or more a hex is lost.
    needs: size
    continues: yes
    first:
      - let: {edge: 1d4 - 1}
      - {note: "The monster's CR is the party's level + {edge}. If the PCs kill it, end the event", meanwhile: yes}
      - let: {taken: 0}
    do:
      - check: stability
        success: end
      - change: {unrest: 4}
      - if: unrest >= 5 and not taken
        then: [let: {taken: 1}, deed: lose_hex]

  - title: Natural Blessing
    text: A rainbow stands over the capital for three days.
    do: {modifier: {stability_checks: 4}, turns: 1}

  - title: New Subjects
    text: A small people from the hills ask to be counted in, and have brought their savings.
    do: {change: {society: 1, stability: 1, unrest: -1, treasury: 1d6!}}

  - title: Noblesse Oblige
    text: A rich family would like to be remembered kindly.
    needs: settlements
    do:
      - roll: 1d100
        rows:
          1-50: {deed: give_building, what: monument}
          51-100: {deed: give_building, what: park}

  - title: Outstanding Success
    text: One of the kingdom's own has made something that the whole world wants to see.
    do:
      - change: {fame: 1, treasury: 1d6, unrest: -2}
      - modifier: {economy_checks: 4}
        turns: 1

  - title: Pilgrimage
    text: The roads fill with sore feet and singing.
    needs: count(shrine, temple, cathedral)
    do: {modifier: {loyalty: 1}, turns: 1}

  - title: Plague
    text: It begins with a cough at the market.
    rule: Stability twice a turn, helped by healers and hindered by travel, until both pass. It costs Stability and BP.
    themes: [disease]
    needs: settlements
    continues: yes
    first: {note: "Nothing may be built in {place} while the plague lasts", meanwhile: yes}
    do:
      - check: [stability, stability]
        bonus: >-
          (count(alchemist, cathedral, herbalist, hospital, temple)
          - count(dance hall, foreign quarter, inn, pier, stable, stockyard, tenement, waterfront)) / max(1, settlements)
        success: [change: {stability: -2, treasury: -1d3}, end]
        partial: {change: {stability: -4, treasury: -1d6, unrest: 1d3}}
        failure: {change: {stability: -4, treasury: -1d6, unrest: 1d6}}

  - title: Political Calm
    text: A whole month goes by in which nobody plots anything.
    rule: Unrest -1d6, and +2 against continuous events for a turn. A kingdom at peace gains Loyalty and Stability +1.
    do:
      - if: not unrest and not continuous_events
        then: {change: {loyalty: 1, stability: 1}}
      - change: {unrest: -1d6}
      - modifier: {continuous_checks: 2}
        turns: 1

  - title: Public Scandal
    text: A leader's private letters are being read aloud in the taverns, with gestures.
    do:
      - change: {infamy: 1}
      - check: loyalty
        failure: [change: {unrest: 2}, {modifier: {loyalty_checks: -4}, turns: 1}]

  - title: Remarkable Treasure
    text: A shopkeeper has something in the back that is far too good for the shop.
    rule: An empty item slot fills one grade higher.
    needs: settlements
    do: {note: "An empty item slot in {place} fills one grade higher, at up to half again the base value", turns: 1}

  - title: Sensational Crime
    text: There has been another one, and the broadsheets have given the culprit a name.
    themes: [crime]
    needs: settlements
    continues: yes
    do:
      - check: [stability, stability]
        bonus: (law - crime) / max(1, settlements)
        success: end
        partial: {change: {unrest: 1}}
        failure: {change: {law: -1, loyalty: -1, treasury: -1d4, unrest: 2}}

  - title: Slavers
    text: People whom nobody will miss are going missing.
    themes: [slavery]
    needs: settlements
    continues: yes
    do:
      - check: [loyalty, stability]
        bonus: *vice
        success: end
        partial: [change: {loyalty: -1, stability: -1, unrest: 1}, end]
        failure: {change: {loyalty: -2, stability: -2, unrest: 2}}

  - title: Smugglers
    text: The markets are full, and the customs house is empty.
    themes: [crime]
    continues: yes
    do:
      - check: [loyalty, stability]
        bonus: -count(pier, waterfront)
        success: end
        partial: [change: {corruption: 1d2, crime: 1, productivity: -1d3, treasury: -1d3}, end]
        failure: {change: {corruption: 1d4, crime: 1, productivity: -1d6, treasury: -1d6}}

  - title: Squatters
    text: An empty lot has grown a village of sacking overnight.
    rule: Fame and Stability -1, Unrest +2. Stability moves them on; then house them, or take Infamy +1 and Unrest +2.
    needs: settlements
    continues: yes
    first:
      - change: {fame: -1, stability: -1, unrest: 2}
      - let: {cleared: 0}
      - {note: "An empty lot in {place} is occupied", meanwhile: yes}
    do:
      - if: not cleared
        then:
          - check: stability
            success:
              - let: {cleared: 1, homes: "count(house, tenement)"}
              - tell: The squatters are moved on. They will expect a House or a Tenement by next month.
        else:
          - if: count(house, tenement) <= homes
            then: {change: {infamy: 1, unrest: 2}}
          - end

  - title: Unexpected Find
    text: An attic is cleared, and one of the boxes hums.
    rule: One more minor (d% 1-70) or medium item is on sale for a turn.
    needs: settlements
    do:
      - roll: 1d100
        rows:
          1-70: {note: "One more minor item is on sale in {place}", turns: 1}
          71-100: {note: "One more medium item is on sale in {place}", turns: 1}

  - title: Vandals
    text: Last night was very loud, and this morning is full of glass.
    themes: [crime]
    needs: lots
    do:
      - check: [loyalty, stability]
        partial: [change: {society: -1}, deed: damage_building]
        failure: [deed: destroy_building, {repeat: 1d3, do: {deed: damage_building}}]

  - title: Visiting Celebrity
    text: Someone famous is in town, and so is everyone who wants a look.
    do: {change: {fame: 1, treasury: 1d6!}}

  - title: Wealthy Immigrant
    text: A fortune arrives by barge, with its owner asleep on top.
    needs: settlements
    do:
      - roll: 1d100
        rows:
          1-75: {deed: give_building, what: mansion}
          76-100: {deed: give_building, what: noble_villa}
