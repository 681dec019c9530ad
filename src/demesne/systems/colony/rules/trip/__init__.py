"""The company's trips. Players, standing orders and forecasts all play them through `Trip`."""
