import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.models import Move, Progress
from game.tasks import TASKS
from tests.answers import TOPIC_WITH, answer_fields
from tests.player import Page, PupilClient

MOVE_QUERIES, LAST_MOVE_QUERIES = 7, 22


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.any_database
def test_a_move_of_any_kind_takes_few_queries(task, client_for, pupil, clock):
    client = client_for(pupil)
    player = PupilClient.with_client(client)
    player.open()
    player.post("/topics/", topic=TOPIC_WITH[task])
    while (step := player.page.step) != task:
        player.post(
            choice=0, **answer_fields(Progress.objects.get().attempt) if step in TASKS else {}
        )
    page, counts, earlier = player.page, [], Move.objects.count()

    while page.step == task:
        # Long enough for the sign-in's activity to be written too.
        clock.shift(120)
        form = page.hidden | answer_fields(Progress.objects.get().attempt, correct=bool(counts))
        with CaptureQueriesContext(connection) as queries:
            page = Page(client.post("/play/", form, headers={"HX-Request": "true"}).text)
        counts.append(len(queries))

    assert (page.step, Move.objects.count()) == ("result", earlier + len(counts))
    assert max(counts[:-1]) <= MOVE_QUERIES
    assert counts[-1] <= LAST_MOVE_QUERIES
