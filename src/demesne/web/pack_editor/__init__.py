"""Writing house rules in the browser, without YAML."""
