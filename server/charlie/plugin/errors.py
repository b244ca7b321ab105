"""Plugins that cannot be used."""

import sys

from charlie.core.errors import CharlieError
from charlie.plugin.hints import hint_for

# A plugin that calls `sys.exit` has failed; it has not asked the house to stop.
PLUGIN_FAULTS = (Exception, SystemExit)

HOW_TO_DEBUG = "To debug a bot, run `charlie simulate --bot FILE` or `charlie bot FILE`"


class PluginError(CharlieError):
    """A plugin that is unknown, cannot be loaded, or broke its contract."""

    code = "bad_plugin"


def describe_fault(error: BaseException) -> str:
    """The fault in one line, with what was probably meant if it is a common mistake."""
    if quit_debugger(error):
        if sys.stdin and sys.stdin.isatty():
            return "the debugger was quit"
        return f"the debugger was quit, or had no terminal. {HOW_TO_DEBUG}"
    told = str(error) if isinstance(error, CharlieError) else f"{type(error).__name__}: {error}"
    return f"{told}. {hint}" if (hint := hint_for(error)) else told


def quit_debugger(error: BaseException) -> bool:
    """Whether this is what pdb raises in a plugin when its user quits."""
    debugging = sys.modules.get("bdb")  # It is slow to import, and only pdb raises the error.
    return debugging is not None and isinstance(error, debugging.BdbQuit)
