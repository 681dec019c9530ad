"""Files in and out: decoding and encoding only."""
