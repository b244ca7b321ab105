"""The browser client's files."""

import mimetypes
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles

STATIC = Path(str(files("charlie_web"))) / "static"
# Browsers keep the files but ask whether they changed, so an upgrade never mixes versions.
_REVALIDATE = {"Cache-Control": "no-cache"}


class ClientFiles(StaticFiles):
    """Static files that browsers revalidate."""

    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers.update(_REVALIDATE)
        return response


def serve_pages(app: FastAPI, on_visit: Callable[[], object]) -> None:
    async def page() -> FileResponse:
        on_visit()
        return FileResponse(STATIC / "index.html", headers=_REVALIDATE)

    tournament = "/tournaments/{tournament_id}"
    for path in (
        "/",
        "/drill",
        "/history",
        "/tables/{table_id}",
        tournament,
        f"{tournament}/watch",
    ):
        app.add_api_route(path, page, methods=["GET", "HEAD"], include_in_schema=False)
    serve_static(app)


def serve_static(app: FastAPI) -> None:
    # Some Windows machines map .js to text/plain, which browsers refuse as a module.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("application/manifest+json", ".webmanifest")
    app.mount("/static", ClientFiles(directory=STATIC))
