"""Plugins in a Python file that is not installed."""

import inspect
import linecache
import pkgutil
import sys
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from types import ModuleType

from charlie.core.contract import PluginKind
from charlie.core.errors import unknown
from charlie.plugin.errors import PLUGIN_FAULTS, PluginError
from charlie.plugin.factories import name_of_base
from charlie.plugin.other_games import WrongKind
from charlie.plugin.tracebacks import describe_with_line

_added_folders: list[Path] = []


def import_file(path: Path) -> ModuleType:
    """Run the file as a module. It may import the modules beside it."""
    # Two files called bot.py must not meet in sys.modules, nor a file called random.py hide ours.
    module = ModuleType(f"_charlie_file_{sha256(bytes(path)).hexdigest()[:16]}")
    module.__file__ = str(path)
    if path.with_name("__init__.py").is_file():
        # The file is in a package, so it may import the modules beside it as `.helpers` too.
        module.__package__, module.__path__ = module.__name__, [str(path.parent)]
    _offer_modules_in(path.parent)
    sys.modules[module.__name__] = module
    try:
        if path.suffix.lower() == ".ipynb":
            _run_notebook(path, module)
        else:
            exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except PLUGIN_FAULTS as error:
        del sys.modules[module.__name__]
        raise PluginError(f"{path.name} failed to import: {describe_with_line(error)}") from error
    return module


def _run_notebook(path: Path, module: ModuleType) -> None:
    from charlie.plugin.notebooks import needed_cells

    vars(module)["display"] = print  # Jupyter offers it without an import.
    for cell in needed_cells(path):
        # A cell is no file, so a traceback can quote its lines only from this cache.
        lines = cell.source.splitlines(keepends=True)
        linecache.cache[cell.name] = (len(cell.source), None, lines, cell.name)
        exec(compile(cell.tree, cell.name, "exec"), vars(module))


def _offer_modules_in(folder: Path) -> None:
    """Put it after all that is installed, and before the folders of other plugins."""
    if str(folder) in sys.path and folder not in _added_folders:
        return
    others = [other for other in _added_folders if other != folder]
    _added_folders[:] = [folder, *others]
    added = [str(each) for each in _added_folders]
    sys.path[:] = [*(entry for entry in sys.path if entry not in added), *added]
    # Two authors' bots may each have a helper.py, and each must get its own.
    own = {found.name for found in pkgutil.iter_modules([str(folder)])} if others else set()
    for name, module in list(sys.modules.items()):
        if (top := name.partition(".")[0]) in own:
            file = Path(getattr(module, "__file__", None) or "")
            if any(file == o / f"{top}.py" or o / top in file.parents for o in others):
                del sys.modules[name]


def factory_in(module: ModuleType, name: str, kind: PluginKind) -> Callable[..., object]:
    """The module's class or function `name`; without a name, its only class of the kind."""
    file = Path(module.__file__ or "").name
    defined = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type) and value.__module__ == module.__name__
    }
    if name:
        factory: Callable[..., object] | None = getattr(module, name, None)
        if not callable(factory):
            raise PluginError(f"{file}: {unknown('class', name, defined)}")
        return factory
    for base in kind.bases:
        classes = [c for c in dict.fromkeys(defined.values()) if issubclass(c, base)]
        # A lone abstract class is kept, so that the error can name the method it lacks.
        classes = [c for c in classes if not inspect.isabstract(c)] or classes
        if len(classes) == 1:
            return classes[0]
        if classes:
            names = [c.__name__ for c in classes]
            raise PluginError(f"{file} defines {', '.join(names)}; name one: {file}:{names[0]}")
    raise WrongKind(f"{file} defines no subclass of {name_of_base(kind)}", defined.values())
