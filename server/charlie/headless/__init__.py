"""Any game without a server: executors, simulations, the arena, replay and conformance."""
