"""Reading and writing people's files: text, CSV and atomic writes."""
