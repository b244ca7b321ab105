"""What the lab's requests and downloads have in common."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field
from starlette.responses import HTMLResponse, Response

from charlie.blackjack.game.rules import Rules

# Browsers hold larger whole numbers only roughly.
Seed = Annotated[int, Field(ge=0, le=2**53 - 1)]
# The report has inline styles, and only the lab's own page may frame it.
_REPORT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'self'; sandbox allow-same-origin"
)


class Experiment(BaseModel):
    """A request under a preset's rules, with any changes."""

    model_config = ConfigDict(strict=True, extra="forbid")

    preset: str = "classic"
    rules: dict[str, Any] = Field(default_factory=dict)

    def checked_rules(self) -> Rules:
        return Rules.preset(self.preset, **self.rules)


def framed_report(page: str) -> Response:
    return HTMLResponse(page, headers={"Content-Security-Policy": _REPORT_POLICY})


def download(text: str, name: str, media_type: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text, media_type=media_type, headers=headers)
