"""Index plays for any count, derived with the solver from sampled shoes."""
