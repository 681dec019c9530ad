name: Saint Orsolya
turn: 14
date: February 1608
settlers: 80
mercenaries: 15
officers: Anne Drake, Bram Hale, Edda Quill
mules: 5
food: 640
materials: 120
treasure: 85
buildings: 8 farms, 14 granaries, 20 wood huts, 2 palisades, warehouse, strongroom
