"""The compiled kernel: rounds played from lookup tables. Importing its modules loads numba."""
