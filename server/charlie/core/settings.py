"""Checking a group of settings, with errors in the words of whoever wrote them."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from charlie.core.errors import BadConfig, brief, unknown
from charlie.core.money import MAX_CHIPS
from charlie.core.problems import explain

Chips = Annotated[int, Field(ge=1, le=MAX_CHIPS)]


def _names_a_plugin(value: object) -> object:
    if not isinstance(value, str | dict):
        raise ValueError(f'name a plugin as "name" or {{ plugin = "name" }}, not {brief(value)}')
    return value


PluginName = Annotated[str | dict[str, Any], BeforeValidator(_names_a_plugin)]


class Section(BaseModel):
    """A group of keys, as in `charlie.toml`. No other key is taken, and no value is converted."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)


SectionT = TypeVar("SectionT", bound=BaseModel)


def checked(
    model: type[SectionT], values: Mapping[str, Any], beside: Iterable[str] = ()
) -> SectionT:
    """The values as a model. Raises `BadConfig`; a misspelled key may be one of those `beside`."""
    for key in values:
        if key not in model.model_fields:
            raise BadConfig(unknown("key", key, [*beside, *model.model_fields]))
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise BadConfig(explain(error.errors())) from None
