import re
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from classrooms.models import Action, AuditEntry
from game.checks import taking
from game.maths.numbers import Number
from game.maths.pictures import Bars
from game.models import Assignment, Part
from game.playing.ratings import set_open_topics
from game.rules import Medal
from game.tasks import Shading
from game.topics.exercises import Exercise
from tests.factories import PupilFactory
from tests.game.checks.test_checks import takes
from tests.game.reports.minds import plays


@pytest.fixture
def sheets(client_for, teacher):
    client = client_for(teacher)

    def read(name, row):
        page = client.get(reverse(f"admin:{name}", args=[row.pk])).text
        articles = re.findall(r"<article.*?</article>", page, re.DOTALL)
        return [" ".join(strip_tags(article).split()) for article in articles]

    return read


def test_the_sheet_tells_what_the_child_can_do_and_what_to_practise(sheets, classroom):
    ada = plays(PupilFactory(classroom=classroom, name="Ada", lowest_difficulty=3), 3, topic="add")
    plays(ada, 7, mistake="subtracts")
    plays(PupilFactory(classroom=classroom, name="Bodil"), 7, mistake="subtracts")
    [sheet] = sheets("parents_sheet", ada)
    can_do, to_practise = sheet.split("What to practise")
    assert "Ada has played 10 rounds" in can_do
    assert "Adding and subtracting Silver" in can_do
    assert "Subtracts the same number from both" in to_practise
    assert "Ada answered" in to_practise
    assert "This is no grade" in sheet
    assert "Bodil" not in sheet
    assert sheets("class_parents_sheets", classroom)[0] == sheet


def test_a_topic_with_gold_is_not_next_to_work_on(sheets, classroom, pupil):
    set_open_topics(classroom=classroom, keys=["reduce", "add"])
    plays(pupil, 1)
    pupil.ratings.update(medal=Medal.GOLD)
    assert "Next to work on: Adding" in sheets("parents_sheet", pupil)[0]
    set_open_topics(classroom=classroom, keys=["reduce"])
    assert "Next to work on" not in sheets("parents_sheet", pupil)[0]


def test_a_checks_result_is_told_until_the_next_one_is_finished(sheets, classroom, pupil):
    def take_new_check(*rights):
        check = taking.start_check(classroom=classroom, now=timezone.now(), rng=Random(0))
        for part, right in zip(Part.values, rights, strict=False):
            taking.open_part(check=check, part=part)
            takes(pupil, right)
        return re.findall(r"(\d+) of \d\d", sheets("parents_sheet", pupil)[0])

    assert take_new_check(3, 9) == take_new_check() == take_new_check(5) == ["3", "9"]
    assert take_new_check(6, 7) == ["6", "7"]


def test_showing_a_sheet_is_logged_as_a_pupils_report(sheets, pupil):
    sheets("parents_sheet", pupil)
    entry = AuditEntry.objects.get(action=Action.PUPIL_REPORT_SHOWN)
    assert entry.pupil_ids.split() == [str(pupil.pk)]


def test_each_sheet_is_in_its_pupils_language(sheets, classroom):
    PupilFactory(classroom=classroom, name="Ada")
    PupilFactory(classroom=classroom, name="Bo", own_language="sv")
    english, swedish = sheets("class_parents_sheets", classroom)
    assert "It is too early to tell." in english
    assert "Next to work on: Parts of a whole" in english
    assert "found no mistake" not in english
    assert "Del av helhet" in swedish
    assert "Parts" not in swedish


def test_work_that_is_not_yet_due_is_not_held_against_the_child(sheets, classroom, pupil):
    due_on = classroom.school.today()
    Assignment.objects.create(classroom=classroom, topic="add", rounds=1, due_on=due_on)
    assert "Not begun" not in sheets("parents_sheet", pupil)[0]
    Assignment.objects.update(due_on=None)
    assert "Not begun: 1" in sheets("parents_sheet", pupil)[0]


@pytest.mark.parametrize("size", [1, 4])
@pytest.mark.any_database
def test_the_number_of_queries_is_fixed(sheets, classroom, django_assert_max_num_queries, size):
    for pupil in PupilFactory.create_batch(size, classroom=classroom):
        plays(pupil, 6, mistake="subtracts")
    with django_assert_max_num_queries(26):
        assert len(sheets("class_parents_sheets", classroom)) == size


def test_a_good_check_is_not_too_early_and_its_examples_have_the_childs_answers(
    sheets, classroom, pupil
):
    set_open_topics(classroom=classroom, keys=["parts", "line"])
    taking.start_check(classroom=classroom, now=timezone.now(), rng=Random(0))
    takes(pupil, 14)
    [sheet] = sheets("parents_sheet", pupil)
    assert "Åse had 14 of 15 right" in sheet
    assert "too early" not in sheet
    assert "got this right at the first try" in sheet


def test_one_right_answer_in_a_weak_check_is_not_something_the_child_can_do(
    sheets, classroom, pupil
):
    taking.start_check(classroom=classroom, now=timezone.now(), rng=Random(0))
    takes(pupil, 4)
    [sheet] = sheets("parents_sheet", pupil)
    assert "Åse had 4 of" in sheet
    can_do = sheet.split("What Åse can do")[1].lstrip()
    assert can_do.startswith("Åse got this right at the first try")


def test_a_shaded_answer_is_drawn_across_the_wholes():
    seven_quarters = Number.fraction(7, 4)
    item = Shading(numbers=(seven_quarters,), answer=seven_quarters, shape="bar", parts=4, wholes=3)
    assert Exercise(item, 1).pictures_of(seven_quarters) == [Bars(4, 4), Bars(3, 4), Bars(0, 4)]


def test_the_teacher_comments_and_leaves_a_part_out(sheets, pupil, teacher, client_for):
    client, address = client_for(teacher), reverse("admin:parents_sheet", args=[pupil.pk])
    note = {"comment": "Works <b>hard", "agreed": "Ten minutes a day", "left_out": ["home"]}
    assert "at most 3 lines" in client.post(address, note | {"comment": "a\nb\nc\nd"}).text
    client.post(address, note)
    [sheet] = sheets("class_parents_sheets", pupil.classroom)
    assert "From the teacher: Works &lt;b&gt;hard" in sheet
    assert "What we have agreed Ten minutes a day" in sheet
    assert not re.search("Try these together|Answer key", sheet)
