import re
from datetime import timedelta
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone

from config.operations.privacy.retention import apply_retention
from game.checks import taking
from game.models import Worksheet
from game.paper import worksheets
from game.paper.layout import pages_of
from game.playing.ratings import set_open_topics
from game.topics import topics
from tests.factories import ClassroomFactory, PupilFactory
from tests.game.checks.test_checks import takes
from tests.game.reports.minds import plays


@pytest.fixture
def client(client_for, teacher):
    return client_for(teacher)


@pytest.fixture
def make(client, classroom):
    url = reverse("admin:class_worksheets", args=[classroom.pk])
    return lambda **data: client.post(url, data)


def printed(response):
    return re.findall(r"<article.*?</article>", response.text, re.DOTALL)


@pytest.mark.parametrize("topic", topics())
def test_every_topic_fills_a_sheet_and_its_key(make, client, classroom, topic):
    page = client.get(reverse("admin:class_worksheets", args=[classroom.pk]), {"topic": topic})
    assert [problem.difficulty for problem in page.context["examples"]] == list(range(1, 11))
    for difficulty in 1, 5, 10:
        sheet, key = printed(client.get(make(common=1, topic=topic, difficulty=difficulty).url))
        [exercises] = [page.exercises for page in pages_of(Worksheet.objects.latest("pk"))]
        assert len({each.problem.item.signature for each in exercises}) == 10
        assert {each.problem.difficulty for each in exercises} == {difficulty}
        assert (sheet.count("<li"), key.count("<li")) == (10, 10)


@pytest.mark.any_database
def test_each_pupil_has_their_own_difficulty_mistake_and_language(make, client, classroom):
    ada = PupilFactory(classroom=classroom, name="Ada", highest_difficulty=1, own_language="da")
    plays(ada, 7, mistake="subtracts")
    plays(
        PupilFactory(classroom=classroom, name="Bo", lowest_difficulty=8, highest_difficulty=8),
        1,
        topic="add",
    )
    hers, his, key = printed(client.get(make(own=1).url))
    first, second = pages_of(Worksheet.objects.get())
    aimed = [each for each in first.exercises if each.mistake]
    assert len(aimed) == 6
    assert all(each.problem.mistake_in(each.diagnostic_answer).key == "subtracts" for each in aimed)
    assert (first.difficulties, second.difficulties) == ("1", "8")
    assert second.topics == [topics()["add"]]
    assert "Forkort" in hers
    assert "Work it out" in his
    assert "Subtracts the same number" in key


def test_a_topic_not_begun_is_printed_where_the_game_would_start_it(make, classroom, pupil):
    set_open_topics(classroom=classroom, keys=["parts", "line", "add"])
    taking.start_check(classroom=classroom, now=timezone.now(), rng=Random(0))
    takes(pupil, 15)
    make(own=1, topic="add")
    [page] = pages_of(Worksheet.objects.get())
    first_round = plays(pupil, 1, topic="add").rounds.get()
    assert page.difficulties == str(first_round.difficulty) != "1"


@pytest.mark.parametrize("topic", topics().values(), ids=topics())
def test_every_mistake_can_be_practised(pupil, topic):
    for mistake in topic.mistakes:
        wish = worksheets.aimed_at(pupil, topic.key, mistake.key)
        assert wish, mistake.key
        chosen = worksheets.choose_problems([wish] * 3, Random(0))
        # At its lowest difficulty a mistake may show in only two problems.
        shows = [problem.can_show(mistake.key) for problem, aim in chosen if aim]
        assert shows in ([True] * 2, [True] * 3)


@pytest.mark.any_database
def test_the_same_address_prints_the_same_sheets_after_more_play(make, client, pupil):
    address = make(own=1).url
    before = printed(client.get(address))
    plays(pupil, 7, mistake="subtracts")
    assert printed(client.get(address)) == before
    assert printed(client.get(address, {"only": "key"})) == before[1:]
    assert printed(client.get(address, {"only": "sheets"})) == before[:1]
    assert printed(client.get(make(own=1).url)) != before


def test_a_pupil_who_has_moved_is_not_shown(make, client, pupil):
    address = make(own=1).url
    pupil.classroom = ClassroomFactory(school=pupil.school)
    pupil.save()
    assert pupil.name not in client.get(address).text


def test_old_worksheets_are_erased(make, pupil):
    make(own=1)
    Worksheet.objects.update(created_at=timezone.now() - timedelta(days=181))
    make(own=1)
    assert apply_retention()["Old worksheets erased"] == 1
    assert pupil.sheets.count() == 1


@pytest.mark.parametrize(
    "data", [{"common": 1, "topic": "add"}, {"common": 1, "difficulty": 3}, {"topic": "x"}]
)
def test_a_bad_choice_makes_nothing(make, data):
    assert "Choose a topic and a difficulty." in make(**data).text
    assert not Worksheet.objects.exists()


@pytest.mark.parametrize("size", [1, 6])
def test_the_number_of_queries_is_fixed(client, classroom, django_assert_max_num_queries, size):
    PupilFactory.create_batch(size, classroom=classroom)
    with django_assert_max_num_queries(13):
        made = worksheets.make_own_worksheets(
            classroom=classroom, topic="", now=timezone.now(), rng=Random(0)
        )
    for name, ids in ("worksheet", [classroom.pk, made.pk]), ("class_worksheets", [classroom.pk]):
        with django_assert_max_num_queries(11):
            assert client.get(reverse(f"admin:{name}", args=ids)).status_code == 200


@pytest.mark.parametrize(("topic", "difficulty"), [("decimals", 9), ("percent", 2), ("mixed", 7)])
def test_no_problem_on_a_sheet_gives_away_another(topic, difficulty):
    for seed in range(10):
        sheet = worksheets.choose_problems([worksheets.Wish(topic, difficulty)] * 10, Random(seed))
        assert len({problem.item.answer.value for problem, _mistake in sheet}) == 10
