import pytest
from django.apps import apps

from classrooms.models import AuditEntry
from tests.factories import PupilFactory
from tests.player import PupilClient


@pytest.fixture
def play(client_for):
    """Plays a round with its question, and opens the next board."""

    def play_a_round(pupil):
        player = PupilClient.with_client(client_for(pupil))
        player.open()
        player.play_to("feedback")
        player.play_to("board")
        return player

    return play_a_round


@pytest.fixture
def classmate(classroom):
    return PupilFactory(classroom=classroom, name="Bo Sample")


@pytest.fixture
def every_row(db):
    def read():
        # The log outlasts those whom it is about, and holds only their ids.
        models = [model for model in apps.get_models() if model is not AuditEntry]
        return {m._meta.label: list(m._base_manager.order_by("pk").values()) for m in models}

    return read
