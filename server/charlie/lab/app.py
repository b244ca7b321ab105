"""The lab's ASGI application."""

import re
from typing import Any

from fastapi import FastAPI
from starlette.datastructures import Headers
from starlette.responses import FileResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from charlie.api.guard import Guard
from charlie.api.pages import STATIC, serve_static
from charlie.api.refusals import answer_refusals, refusal
from charlie.blackjack.game.rules import CHOICES, MAX_SEATS, PRESETS, Rules
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.lab import counting, evolving, simulating, solving, sweeping
from charlie.lab.jobs import Bench

PREFIX = "/api/v1"
_BODY_BYTES = 16_384
_LOCAL_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)


class HostCheck:
    """A stranger's domain can point at 127.0.0.1, and its pages' GETs carry no Origin."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _LOCAL_HOST.fullmatch(
            Headers(scope=scope).get("host", "")
        ):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            problem = "the lab answers only as 127.0.0.1 or localhost"
            await refusal("foreign_host", problem, 403)(scope, receive, send)


class Benches:
    """A bench for each kind of job."""

    def __init__(self) -> None:
        self.evolutions = Bench[evolving.EvolutionJob]("evolution")
        self.simulations = Bench[simulating.SimulationJob]("simulation")
        self.indices = Bench[counting.IndicesJob]("search for indices")
        self.sweeps = Bench[sweeping.SweepJob]("sweep")

    def stop(self, wait: float) -> None:
        for bench in (self.evolutions, self.simulations, self.indices, self.sweeps):
            if bench.job:
                bench.job.stop(wait)


def create_app(benches: Benches) -> FastAPI:
    app, registry = FastAPI(title="Charlie lab", openapi_url=None), BlackjackRegistry.discover()
    app.include_router(evolving.routes(benches.evolutions), prefix=PREFIX)
    app.include_router(solving.routes(), prefix=PREFIX)
    app.include_router(simulating.routes(benches.simulations, registry), prefix=PREFIX)
    app.include_router(counting.routes(benches.indices), prefix=PREFIX)
    app.include_router(sweeping.routes(benches.sweeps, registry), prefix=PREFIX)

    @app.get(f"{PREFIX}/catalog")
    def describe_catalog() -> dict[str, Any]:
        return {
            "presets": {name: Rules.preset(name).to_dict() for name in PRESETS},
            "rule_choices": dict(CHOICES),
            "settings": evolving.settings_form(),
            "bots": registry.names(Kind.BOT),
            "bot_summaries": registry.summaries(Kind.BOT),
            "seats": MAX_SEATS,
            "systems": counting.bundled_tags(),
        }

    async def page() -> FileResponse:
        return FileResponse(STATIC / "lab" / "index.html")

    for path in ("/", "/evolve", "/solve", "/simulate", "/counts", "/sweep"):
        app.add_api_route(path, page, methods=["GET", "HEAD"])
    serve_static(app)
    answer_refusals(app)
    app.add_middleware(Guard, origins=(), loopback_only=True, body_bytes=_BODY_BYTES)
    app.add_middleware(HostCheck)
    return app
