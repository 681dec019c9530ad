"""Parts that rule systems share."""
