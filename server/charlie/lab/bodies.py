"""What the lab's requests and downloads have in common."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field
from starlette.responses import Response

from charlie.blackjack.game.rules import Rules

# Browsers hold larger whole numbers only roughly.
Seed = Annotated[int, Field(ge=0, le=2**53 - 1)]


class Experiment(BaseModel):
    """A request under a preset's rules, with any changes."""

    model_config = ConfigDict(strict=True, extra="forbid")

    preset: str = "classic"
    rules: dict[str, Any] = Field(default_factory=dict)

    def checked_rules(self) -> Rules:
        return Rules.preset(self.preset, **self.rules)


def download(text: str, name: str, media_type: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text, media_type=media_type, headers=headers)
