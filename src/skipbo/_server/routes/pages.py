"""The browser client."""

from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from skipbo._server.site import site_of

router = APIRouter(include_in_schema=False)
_READ = ["GET", "HEAD"]


@router.api_route("/", methods=_READ)
async def front_page(request: Request) -> Response:
    return site_of(request).assets.page("./")


@router.api_route("/t/{name}", methods=_READ)
@router.api_route("/p/{name}", methods=_READ)
async def inner_page(request: Request) -> Response:
    return site_of(request).assets.page("../")


@router.api_route("/t/{name}/", methods=_READ)
async def invitation_with_slash(name: str) -> Response:
    return RedirectResponse(f"../{quote(name, safe='')}")


@router.api_route("/static/{build}/{name:path}", methods=_READ)
async def static(request: Request, build: str, name: str) -> Response:
    return site_of(request).assets.static(build, name)
