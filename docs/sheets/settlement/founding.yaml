# A new settlement. Leave out `rolls` and Demesne rolls them.
name: Kettle Hollow
people: gnome
founder: wizard
rolls: 11, 14, 9, 13, 10, 12  # military, flexibility, resistance, technology, culture, influence
mine: silver
traits: inventive
