"""What a route is handed: the running app, the campaign, the request and its form."""
