"""Takes in the maps of Text Mapper and Worldographer."""
