"""The optional libraries that the learners need."""

from importlib.util import find_spec

from charlie.core.errors import CharlieError


class MissingExtra(CharlieError, ImportError):
    """A library of the extra `learn` is not installed."""

    code = "missing_extra"


def require(*modules: str) -> None:
    if missing := [module for module in modules if not _is_installed(module)]:
        raise MissingExtra(
            f"this needs {' and '.join(missing)}, from the extra `learn`. "
            'Install it from the checkout with: pip install ".[learn]"'
        )


def _is_installed(module: str) -> bool:
    try:
        return find_spec(module) is not None
    except (ImportError, ValueError):
        return False
