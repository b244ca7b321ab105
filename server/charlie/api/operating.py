"""Routes for whoever runs the house: metrics and health."""

from fastapi import APIRouter, FastAPI, Response

from charlie.api.dependencies import TheHouse
from charlie.house import metrics
from charlie.house.house import House

router = APIRouter()


def install(app: FastAPI, house: House) -> None:
    """Add these routes, and give the Guard the house's limits on bodies and sockets."""
    app.state.limits = house.config.limits
    app.state.sockets = house.sign_in.sockets
    app.include_router(router)


@router.get("/healthz")
@router.head("/healthz", include_in_schema=False)
async def check_health(house: TheHouse) -> dict[str, str]:
    await house.database.check()
    return {"status": "ok"}


@router.get("/metrics", include_in_schema=False)
async def report_metrics(house: TheHouse) -> Response:
    # Gauges are read when asked for, so play pays nothing for them.
    tables = [dealer.table for dealer in house.tables.dealers()]
    gauges = [
        ("connections", "Open table sockets.", house.sign_in.sockets.total),
        ("seated_players", "People in seats.", sum(len(table.people) for table in tables)),
        ("tables", "Open tables.", len(tables)),
        ("paused_tables", "Tables that cannot save.", sum(bool(t.view.paused) for t in tables)),
    ]
    return Response(metrics.report(gauges), media_type=metrics.CONTENT_TYPE)
