"""What the GM makes of the adventures: annexations, gifts, and checks that the story calls for."""
