"""The workbench that `charlie lab` opens in a browser."""
