"""Rate limits."""

import time
from collections import OrderedDict

_MOST_ADDRESSES = 50_000


class RateLimit:
    """A token bucket: `count` at once, refilled over `seconds`. A count of 0 is no limit."""

    __slots__ = ("_at", "_burst", "_per_second", "_tokens")

    def __init__(self, count: float, seconds: float) -> None:
        self._per_second = count / seconds
        self._tokens = self._burst = max(count, 1)
        self._at = time.monotonic()

    def allows(self) -> bool:
        """Take a token if there is one."""
        if not self._per_second:
            return True
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._at) * self._per_second)
        self._at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True


class RateLimitByAddress:
    """A bucket for each address; the longest unused are forgotten first."""

    def __init__(self, count: float, seconds: float) -> None:
        self._rate = (count, seconds)
        self._buckets: OrderedDict[str, RateLimit] = OrderedDict()

    def allows(self, address: str) -> bool:
        bucket = self._buckets.pop(address, None) or RateLimit(*self._rate)
        self._buckets[address] = bucket
        if len(self._buckets) > _MOST_ADDRESSES:
            self._buckets.popitem(last=False)
        return bucket.allows()
