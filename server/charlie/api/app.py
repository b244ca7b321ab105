"""The ASGI application of an open House."""

from functools import cache, partial
from typing import Any

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

from charlie.api import accounts, history, operating, table_socket, tables, tournaments
from charlie.api.blackjack import coach, drills
from charlie.api.blackjack import tables as blackjack_tables
from charlie.api.blackjack.past_rounds import History
from charlie.api.guard import Guard
from charlie.api.pages import serve_pages
from charlie.api.refusals import answer_refusals
from charlie.api.relay import RelayedClients, relay_to_owners
from charlie.api.schema import protocol_schema
from charlie.blackjack.coaching.prices import compile_solver
from charlie.house.house import House
from charlie.protocol.bodies import Refusal

PREFIX = "/api/v1"

_schema = cache(protocol_schema)


def create_app(house: House, *, loopback_only: bool) -> FastAPI:
    # FastAPI's documentation pages load scripts from another origin, so they stay off.
    app = FastAPI(
        title="Charlie",
        version="1",
        openapi_url=f"{PREFIX}/openapi.json",
        docs_url=None,
        redoc_url=None,
        responses={"4XX": {"model": Refusal}, 503: {"model": Refusal}},
    )
    app.state.house = house
    app.state.history = History(house.database, house.background, house.config.tables)
    blackjack_tables.warn_of_unknown_side_bets(house)
    blackjack = (drills, coach, blackjack_tables)
    for module in (accounts, history, *blackjack, tables, tournaments, table_socket):
        app.include_router(module.router, prefix=PREFIX)

    @app.get(f"{PREFIX}/schema.json")
    def describe_protocol() -> dict[str, Any]:
        return _schema()

    operating.install(app, house)
    relay_to_owners(app, house.membership)
    serve_pages(app, on_visit=partial(house.background.start, compile_solver))
    answer_refusals(app)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(
        Guard,
        origins=house.config.house.origins,
        loopback_only=loopback_only,
        body_bytes=house.config.limits.body_bytes,
        larger_bodies={PREFIX + path: size for path, size in coach.LARGE_BODIES.items()},
    )
    app.add_middleware(RelayedClients, node=house.membership.node)
    return app
