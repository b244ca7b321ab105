"""A bot that exists only in this process, such as a notebook's class, as a file for a worker."""

import sys
from contextlib import ExitStack
from pathlib import Path

import cloudpickle

from charlie.plugin.errors import PluginError, describe_fault
from charlie.plugin.specs import Spec

_LOADER = """\
import pickle
from pathlib import Path


def make():
    bot = pickle.loads(Path(__file__).with_suffix(".pickle").read_bytes())
    return bot() if isinstance(bot, type) else bot
"""


def spec_of_object(bot: object, folder: Path) -> Spec:
    """Save a class or an instance in the folder. Each table gets a copy of an instance."""
    maker = bot if isinstance(bot, type) else type(bot)
    module = sys.modules.get(maker.__module__)
    with ExitStack() as stack:
        # A worker may be unable to import the author's module, so its classes travel whole.
        if module and maker.__module__ not in cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(module)
            stack.callback(cloudpickle.unregister_pickle_by_value, module)
        try:
            data = cloudpickle.dumps(bot)
        except Exception as error:  # Pickling runs the bot's own code, which may raise anything.
            raise PluginError(
                f"the bot {maker.__name__} cannot be sent to a worker ({describe_fault(error)});"
                " make what it holds in `prepare`, or save it in a file"
            ) from error
    (folder / "bot.pickle").write_bytes(data)
    (folder / "bot.py").write_text(_LOADER, encoding="utf-8")
    return Spec("make", {}, folder / "bot.py", maker.__name__, folders=(Path.cwd(),))
