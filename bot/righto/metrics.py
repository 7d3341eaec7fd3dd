"""What a worker counts, for Prometheus."""

from typing import Self

lazy from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

SECONDS = (0.01, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60, 300)


class _Unread:
    def labels(self, kind: str) -> Self:
        return self

    def observe(self, amount: float) -> None: ...

    def inc(self, amount: float = 1) -> None: ...


class Metrics:
    """These count nothing, for a worker that has no port to show them on."""

    latency: Histogram | _Unread = _Unread()
    lateness: Histogram | _Unread = _Unread()
    tokens: Counter | _Unread = _Unread()
    undelivered: Counter | _Unread = _Unread()


class ServedMetrics(Metrics):
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        self.latency = Histogram(
            "righto_request_seconds",
            "From a request's arrival to the end of its work",
            ["kind"],
            buckets=SECONDS,
            registry=registry,
        )
        self.lateness = Histogram(
            "righto_reminder_lateness_seconds",
            "From a reminder's due time to its delivery",
            buckets=SECONDS,
            registry=registry,
        )
        self.depth = Gauge(
            "righto_queue_depth", "Lanes with unfinished work", ["queue"], registry=registry
        )
        self.tokens = Counter("righto_model_tokens", "Model tokens used", registry=registry)
        self.undelivered = Counter(
            "righto_undelivered", "Messages that could not be delivered", registry=registry
        )
