"""The statistics of a simulation, and its reports."""
