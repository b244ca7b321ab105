"""A class's work as it is downloaded: whose each file is, and which files are bots."""
