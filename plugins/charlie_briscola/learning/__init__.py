"""Networks that learn Briscola by playing, and the search that makes `expert` of one."""
