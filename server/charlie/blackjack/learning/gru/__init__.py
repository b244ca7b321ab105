"""The recurrent player, which learns to count cards. Only `training` needs JAX."""
