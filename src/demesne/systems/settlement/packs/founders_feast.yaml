name: Founder's Feast
system: settlement
text: A thirteenth action for the mining settlement. The rule is ours.

actions:
  - title: Hold a feast
    text: The long tables come out, and the founder's name is toasted until nobody can pronounce it.
    fields:
      fare:
        help: How grand a table
        options: {Plain: 1, Hearty: 2, Lavish: 4}
    cost: fare * population
    needs: population >= 10
    wait: 12
    do:
      - check: culture
        bonus: fare
        triumph:
          - tell: They will sing of it for years, and kin come from far off to stay.
          - change: {population: 1d4}
          - modifier: {mining_output: 10 * fare}
            turns: 4
        success:
          - tell: The miners go back to the face singing.
          - modifier: {mining_output: 10 * fare}
            turns: 4
        failure:
          - tell: A good time is had, and forgotten by morning.
        disaster:
          - tell: An old grudge comes up with the ale, and the benches start flying.
          - modifier: {action_rolls: -1}
            turns: 2
