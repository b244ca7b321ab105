"""What the house counts. Labels come from fixed sets, never from a client."""

from prometheus_client import CollectorRegistry, Counter, Histogram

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
