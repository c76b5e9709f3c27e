"""What a terminal says when someone resigns."""

from skipbo._tables.commands import play
from skipbo._terminal import status
from skipbo._terminal.scene import Scene
from tests.support.planting import Draft
from tests.support.tables import state_of


def scene_of(draft, seat):
    return Scene(state_of(draft, seat), frozenset([draft.table.setup.seat(seat).id]))


def test_a_resignation_is_not_called_an_early_count():
    scene = scene_of(Draft().deal().do(0, play.resign), 1)
    assert list(status.outcome(scene)) == ["Ann resigned.", "Ben wins 100 points."]


def test_whoever_has_resigned_is_not_offered_the_seat_back():
    scene = scene_of(Draft(("Ann", "Ben", "Cy")).deal().do(0, play.resign), 0)
    assert (scene.stood_in_for, status.expected(scene)) == (False, "A bot is playing for Ann.")
