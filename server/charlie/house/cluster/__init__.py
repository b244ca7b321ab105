"""This node among the others that share its database."""
