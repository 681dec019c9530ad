"""What one actor sees."""
