# A charter with no map. What the listed projects do not explain stays in the traits.
name: Port Perseverance
turn: 14
size: 9
resource_units: 17
unrest: 2
event_chance: 30%
accord: 3
culture: 2
economy: 4
magic: 2
technology: 3
nodes: 6
projects: Hospital, Library, Waste Disposal
