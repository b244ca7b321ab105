"""Plugins that cannot be used."""

from charlie.core.errors import CharlieError

# A plugin that calls `sys.exit` has failed; it has not asked the house to stop.
PLUGIN_FAULTS = (Exception, SystemExit)


class PluginError(CharlieError):
    """A plugin that is unknown, cannot be loaded, or broke its contract."""

    code = "bad_plugin"


def describe_fault(error: BaseException) -> str:
    return str(error) if isinstance(error, CharlieError) else f"{type(error).__name__}: {error}"
