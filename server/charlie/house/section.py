"""The base of each section of `charlie.toml`."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """A part of `charlie.toml`. An unknown key is a typo, so it is refused."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)
