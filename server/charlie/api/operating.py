"""Routes for whoever runs the house: metrics and health."""

from collections.abc import Iterator

from fastapi import APIRouter, FastAPI, Request, Response
from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
from prometheus_client.registry import Collector

from charlie.api.dependencies import TheHouse
from charlie.house import metrics
from charlie.house.house import House

router = APIRouter()


def install(app: FastAPI, house: House) -> None:
    """Add these routes, and give the Guard the house's limits on bodies and sockets."""
    app.state.limits = house.config.limits
    app.state.sockets = house.reception.sockets
    registry = app.state.metrics = CollectorRegistry()
    registry.register(_Readings(house))
    ProcessCollector(registry=registry)
    app.include_router(router)


@router.get("/healthz")
@router.head("/healthz", include_in_schema=False)
async def check_health(house: TheHouse) -> dict[str, str]:
    await house.database.check()
    return {"status": "ok"}


@router.get("/metrics", include_in_schema=False)
async def report_metrics(request: Request) -> Response:
    return Response(generate_latest(request.app.state.metrics), media_type=CONTENT_TYPE_PLAIN_0_0_4)


class _Readings(Collector):
    """Gauges are read when asked for, so play pays nothing for them."""

    def __init__(self, house: House) -> None:
        self._house = house

    def collect(self) -> Iterator[Metric]:
        tables = [dealer.table for dealer in self._house.floor.dealers()]
        for name, meaning, value in (
            ("connections", "Open table sockets.", self._house.reception.sockets.total),
            ("seated_players", "People in seats.", sum(len(table.people) for table in tables)),
            ("tables", "Open tables.", len(tables)),
            ("paused_tables", "Tables that cannot save.", sum(bool(t.view.paused) for t in tables)),
        ):
            yield GaugeMetricFamily(f"charlie_{name}", meaning, value)
        yield from metrics.REGISTRY.collect()
