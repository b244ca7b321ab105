"""The browser client. Its files are under `static/`."""
