"""What the house counts. Labels come from fixed sets, never from a client."""

import os
from collections.abc import Iterable, Iterator

# When it is first imported, prometheus_client takes these as an order to keep every count in that
# folder. A house is one process, so they are meant for another program. Import it only here.
os.environ.pop("PROMETHEUS_MULTIPROC_DIR", None)
os.environ.pop("prometheus_multiproc_dir", None)

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
from prometheus_client.registry import Collector

CONTENT_TYPE = CONTENT_TYPE_PLAIN_0_0_4

REGISTRY = CollectorRegistry()

ROUNDS_SETTLED = Counter("charlie_rounds_settled", "Rounds in the ledger.", registry=REGISTRY)
ROUNDS_VOIDED = Counter("charlie_rounds_voided", "Rounds made void.", registry=REGISTRY)
DEALER_FAULTS = Counter("charlie_dealer_faults", "Faults that Dealers met.", registry=REGISTRY)
REFUSED = Counter("charlie_refusals", "Refused requests and messages.", ["code"], registry=REGISTRY)
COMMIT_SECONDS = Histogram(
    "charlie_commit_seconds",
    "The wait for a round to be saved.",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
    registry=REGISTRY,
)
ProcessCollector(registry=REGISTRY)


def report(gauges: Iterable[tuple[str, str, float]]) -> bytes:
    """Every metric in Prometheus's format. Each gauge is a name, a meaning and a value."""
    return generate_latest(_Readings(gauges))


class _Readings(Collector):
    def __init__(self, gauges: Iterable[tuple[str, str, float]]) -> None:
        self._gauges = gauges

    def collect(self) -> Iterator[Metric]:
        for name, meaning, value in self._gauges:
            yield GaugeMetricFamily(f"charlie_{name}", meaning, value)
        yield from REGISTRY.collect()
