"""The websocket server, its store, the command line and the browser client."""
