"""The bundled plugins. The house reaches them through entry points, like any others."""
