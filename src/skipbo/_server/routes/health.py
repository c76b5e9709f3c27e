"""For load balancers and supervisors."""

import sqlalchemy as sa
from fastapi import APIRouter, Request

from skipbo._server.site import site_of
from skipbo._store.schema import tables

router = APIRouter()


@router.get("/healthz")
async def alive() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/readyz")
async def ready(request: Request) -> dict[str, str]:
    await site_of(request).tables.gateway.read(
        lambda connection: connection.scalar(sa.select(tables).limit(1))
    )
    return {"status": "ok"}
