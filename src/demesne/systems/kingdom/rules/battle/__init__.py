"""Mass combat. The table, forecasts and the odds all fight with `phases`, which knows nothing of the kingdom."""
