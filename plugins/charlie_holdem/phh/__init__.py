"""Hand histories in the PHH format: one hand in a `.phh` file, or a table each in `.phhs`."""
