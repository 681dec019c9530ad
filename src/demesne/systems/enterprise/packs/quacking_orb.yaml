name: Quacking Orb
system: enterprise
text: A seventh threat, after a monster from the same blog as the enterprise rules. The figures are ours.

events:
  - title: Quacking Orbs
    text: >-
      Armoured spheres are bowling about the premises of {name}, quacking, and the hands go down like skittles.
      Their shells would fetch a good price.
    do:
      - deed: threat            # 2d6 BAC in losses, unless the crew drives them off
      - modifier: {reward: 1}   # if it does, the salvaged shells earn 1 BAC
        until: year_ends
