# The least that a kingdom needs to move in: the rule book's running example.
name: The Book's Kingdom
turn: 61
date: Gozran 4715
size: 30
control_dc: 60
economy: 52
loyalty: 45
stability: 56
unrest: 5
consumption: 5
treasury: 12
event_last_month: yes
edicts: {holidays: unset, promotion: unset, taxation: unset}
improvements: {mines: 0, quarries: 0, sawmills: 0}
buildings: {waterfront: 0}
