from datetime import UTC, datetime

import pytest

from tests.player import PupilClient


@pytest.fixture
def clock(time_machine):
    """Stands still on a Wednesday morning until a test shifts it."""
    time_machine.move_to(datetime(2026, 9, 16, 8, tzinfo=UTC), tick=False)
    return time_machine


@pytest.fixture
def player_for(client_for, clock):
    def at_the_game(pupil):
        player = PupilClient.with_client(client_for(pupil), sleep=clock.shift)
        player.open()
        return player

    return at_the_game


@pytest.fixture
def player(player_for, pupil):
    """The pupil, at their first board."""
    player = player_for(pupil)
    player.post()
    return player
