"""A genetic algorithm over strategy charts."""
