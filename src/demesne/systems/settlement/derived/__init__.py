"""What is worked out from the state."""
