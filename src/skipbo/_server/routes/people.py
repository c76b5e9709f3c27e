"""The people on a device, and a person's devices. docs/people-api.md describes them."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request
from pydantic import Field

from skipbo._app.people import Household, LinkOffer, NewLink, People
from skipbo._server import bodies
from skipbo._server.site import Calling, site_of
from skipbo._tables.model import keys

router = APIRouter(prefix="/api/people")


class Switch(bodies.Body):
    name: str | None = None


class SamePeople(bodies.Body):
    people: Annotated[
        list[Annotated[str, Field(pattern=keys.PERSON_ID_PATTERN)]], Field(min_length=2, max_length=2)
    ]


class LinkSecret(bodies.Body):
    secret: str


class Follow(LinkSecret):
    merge: bool = True
    move: bool = False


async def _people(request: Request, caller: Calling) -> People:
    return People(site_of(request).tables, caller)


Here = Annotated[People, Depends(_people)]


@router.get("")
async def household(request: Request, people: Here) -> Household:
    return await people.household(request.headers.get("user-agent", ""))


@router.post("/current", status_code=204)
async def switch_person(people: Here, body: Switch) -> None:
    await people.switch(body.name)


@router.post("/same", status_code=204)
async def same_person(people: Here, body: SamePeople) -> None:
    await people.make_one(*body.people)


@router.post("/links", status_code=201)
async def new_link(people: Here) -> NewLink:
    return await people.new_link()


@router.post("/links/look")
async def look_at_link(people: Here, body: LinkSecret) -> LinkOffer:
    return await people.look_at_link(body.secret)


@router.post("/links/follow", status_code=204)
async def follow_link(people: Here, body: Follow) -> None:
    await people.follow_link(body.secret, merge=body.merge, move=body.move)


@router.delete("/devices/{device}", status_code=204)
async def remove_device(people: Here, device: str) -> None:
    await people.remove_device(device)
