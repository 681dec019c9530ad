"""Who is asking, and whether the request may come in."""
