"""`/metrics`, in Prometheus format. Labels name routes, never tables or people."""

import time
from collections.abc import Iterator

from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from skipbo._runtime.tables import Tables

_BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


def add_metrics(app: Starlette, tables: Tables) -> None:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(_TablesCollector(tables))
    seconds = Histogram(
        "skipbo_request_seconds", "Time to answer.", ("route", "status"), buckets=_BUCKETS, registry=registry
    )
    app.add_middleware(_Timed, seconds=seconds)

    async def metrics(_: Request) -> Response:
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)

    app.add_route("/metrics", metrics)


class _TablesCollector(Collector):
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def collect(self) -> Iterator[Metric]:
        loaded, gateway = self._tables.loaded.values(), self._tables.gateway
        yield GaugeMetricFamily("skipbo_tables", "Tables in memory.", len(loaded))
        yield GaugeMetricFamily(
            "skipbo_sockets", "Open sockets.", sum(len(live.subscriptions) for live in loaded)
        )
        yield CounterMetricFamily("skipbo_entries", "Moves and other entries stored.", gateway.entries)
        yield CounterMetricFamily("skipbo_commits", "Transactions that stored them.", gateway.commits)
        yield CounterMetricFamily("skipbo_database_failures", "Failed reads and writes.", gateway.failures)


class _Timed:
    def __init__(self, app: ASGIApp, seconds: Histogram) -> None:
        self._app = app
        self._seconds = seconds

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        began, status = time.perf_counter(), 500

        async def note_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, note_status)
        finally:
            route = getattr(scope.get("endpoint"), "__name__", "none")
            self._seconds.labels(route, str(status)).observe(time.perf_counter() - began)
