"""The signatures on the API page are those of the code."""

import inspect
import re
from importlib import import_module

import pytest

from tests.support.manual import PAGES

MODULES = ("charlie", "charlie.games", "charlie.testing", "charlie.gym", "charlie_client")
PLAIN_DEFAULTS = (str, int, float, tuple, type(None))


class Elided:
    """Stands for a default whose text would tell a reader nothing."""

    def __repr__(self):
        return "..."


def parameters(function):
    """The parameters as the page writes them: with defaults, and without `self` or annotations."""
    shown = []
    for parameter in inspect.signature(function).parameters.values():
        default = parameter.default
        if default is not parameter.empty and not isinstance(default, PLAIN_DEFAULTS):
            default = Elided()
        if parameter.name != "self":
            shown.append(parameter.replace(annotation=parameter.empty, default=default))
    return str(inspect.Signature(shown))


def line_for(function, name):
    prefix = "async " if inspect.iscoroutinefunction(function) else ""
    returned = inspect.signature(function).return_annotation
    text = returned if isinstance(returned, str) else inspect.formatannotation(returned)
    text = re.sub(r"(\w+\.)+", "", text)
    return f"{prefix}{name}{parameters(function)}" + ("" if text == "None" else f" -> {text}")


def listed(module):
    """The lines of a module's block, with any that were wrapped joined up again."""
    section = PAGES["api.md"].split(f"### `{module}`\n")[1]
    block = re.search(r"```text\n(.*?)```", section, re.DOTALL)[1]
    return [line for line in re.sub(r",\n +", ", ", block).splitlines() if line]


def from_the_code(module, lines):
    owner = None
    for line in lines:
        name = re.search(r"(\w+)[(:]", line)[1]
        if line.startswith("class "):
            owner = getattr(module, name)
            yield f"class {name}{parameters(owner) if '(' in line else ''}:"
        elif line.startswith(" "):
            method = getattr(owner, name)
            mark = "classmethod " if inspect.ismethod(method) else ""
            yield f"    {mark}{line_for(method, name)}"
        else:
            yield line_for(getattr(module, name), name)


@pytest.mark.parametrize("name", MODULES)
def test_each_signature_is_that_of_the_code(name):
    lines = listed(name)
    assert lines == list(from_the_code(import_module(name), lines))


@pytest.mark.parametrize("name", MODULES)
def test_every_public_function_has_a_signature(name):
    module = import_module(name)
    functions = {each for each in module.__all__ if inspect.isfunction(getattr(module, each))}
    assert functions == set(re.findall(r"^(?:async )?(\w+)\(", "\n".join(listed(name)), re.M))
