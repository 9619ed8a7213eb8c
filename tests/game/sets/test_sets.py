import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from config.operations.privacy.export import export_pupil
from game.assignments.assigning import Adaptation, adapt_rest_of_plan
from game.maths.numbers import Number
from game.models import Assignment, PaperTest, ProblemSet, Progress, Rating, Round, SetAnswer
from game.sets.forms import SetForm
from game.sets.lines import problems_in
from tests.answers import fields
from tests.factories import PupilFactory, StaffFactory
from tests.player import PupilClient

ADD = "/admin/game/problemset/add/"
STORY = "<b>Sam</b> has 30 kr, and spends 2/5 of it. How much is that?"
TEXT = f"1/2 + 1/3\n3/7 ? 4/9\n{STORY}\n2/5 of 30 = kr\n1/3 as a decimal\norder 1/2; 0,4; 3/5"


@pytest.fixture
def staff(client_for, teacher):
    return client_for(teacher)


@pytest.fixture
def problem_set(staff):
    staff.post(ADD, {"name": "Page 12", "text": TEXT})
    return ProblemSet.objects.get()


def page_of(problem_set):
    return reverse("admin:game_problemset_change", args=[problem_set.pk])


@pytest.fixture
def give(staff, classroom, pupil, problem_set):
    def give(**more):
        url = reverse("admin:give_set", args=[classroom.pk, problem_set.pk])
        assert staff.post(url, {"audience": "class", **more}).status_code == 302
        return Assignment.objects.latest("pk")

    return give


@pytest.fixture
def play(time_machine):
    time_machine.move_to("2026-09-16T08:00Z", tick=False)

    def play(pupil, *typed, seconds=20):
        """Signs in and plays a round: these responses first, and then the right ones."""
        player, typed, pages = PupilClient.with_client(Client()), list(typed), []
        player.sign_in(pupil.code)
        while player.page.step not in ("entry", "choice", "order"):
            player.post(**({"choice": 0} if player.page.step == "question" else {}))
        while player.page.step != "result":
            pages.append(player.page.words)
            time_machine.shift(seconds)
            attempt = Progress.objects.get(pupil=pupil).attempt
            if player.page.step == "solution":
                player.post()
            else:
                response = typed.pop(0) if typed else None
                player.post(
                    **fields(
                        attempt.item, Number.parse(response) if response else attempt.item.answer
                    )
                )
        return player, pages

    return play


def test_a_saved_set_shows_each_problem_with_its_answer_and_text_stays_text(staff, problem_set):
    page = staff.get(page_of(problem_set)).text
    assert page.count("More like this") == 5
    assert "&lt;b&gt;Sam&lt;/b&gt;" in page
    assert "<b>Sam" not in page
    assert 'aria-label="five sixths"' in page


def test_a_bad_line_is_named_and_nothing_typed_or_added_is_lost(staff):
    file = SimpleUploadedFile("more.txt", b"2/3 = ?/9\n")
    response = staff.post(ADD, {"name": "A", "text": "1/2 + 1/3\n1/2 + * 3", "file": file})
    assert "Line 2: Expected a number at character 7" in response.text
    assert response.context["adminform"].form["text"].value() == "1/2 + 1/3\n1/2 + * 3\n2/3 = ?/9"
    assert not ProblemSet.objects.exists()


def test_more_like_this_adds_three_twins_after_the_problem(staff, problem_set):
    staff.post(page_of(problem_set), {"name": "Page 12", "text": TEXT, "_more": "1/2 + 1/3"})
    problems = problems_in(ProblemSet.objects.get().text)
    assert len({one.problem for one in problems}) == 8
    assert [one.problem.math.sign for one in problems[:5]] == ["+", "+", "+", "+", "?"]


@pytest.mark.any_database
def test_every_example_that_is_offered_can_be_added(staff):
    groups = dict(SetForm.base_fields["example"].choices)
    assert len(groups) > 10
    for key, _label in (choice for name, own in groups.items() if name for choice in own):
        assert staff.post(ADD, {"name": key, "example": key}).status_code == 302, key


def test_a_set_is_its_teachers_until_shared_and_then_only_to_use_or_copy(
    client_for, teacher, problem_set
):
    colleague = StaffFactory(school=teacher.school)
    other = client_for(colleague)
    assert other.get(page_of(problem_set)).status_code == 404

    ProblemSet.objects.update(shared=True)
    assert "As pupils will see it" in other.get(page_of(problem_set)).text
    assert other.post(page_of(problem_set), {"name": "Mine", "text": "1 + 1"}).status_code == 403
    for action in "delete_selected", "copy":
        other.post(
            "/admin/game/problemset/",
            {"action": action, "_selected_action": problem_set.pk, "post": "yes"},
        )

    assert [(one.teacher, one.text) for one in ProblemSet.objects.order_by("pk")] == [
        (teacher, TEXT),
        (colleague, TEXT),
    ]


def test_a_set_is_played_in_order_with_hints_and_pays_base_points_once(
    staff, play, give, pupil, classroom
):
    assignment = give()
    player, pages = play(pupil, "2/5", None, None, "6", "7", "0.33")

    assert "Your assignment is done" in player.page.words
    assert str(Progress.objects.get().attempt.deal.items[0].problem.math) == "1/2 + 1/3"
    assert "First finish what you began" not in pages[0]
    assert "Take a look!" in pages[1]
    assert "<b>Sam</b> has 30 kr" in pages[3]
    played = Round.objects.get()
    assert (played.points, played.base_points, Rating.objects.count()) == (40, 40, 0)
    assert list(SetAnswer.objects.values_list("first_try", "second_try", "solved", "mistake")) == [
        ("2/5", "5/6", True, "works_across"),
        ("<", "", True, ""),
        ("6", "7", False, "one_part"),
        ("0.33", "", True, ""),
        ("0.4 < 1/2 < 3/5", "", True, ""),
    ]
    table = staff.get(reverse("admin:assignment_table", args=[assignment.pk]))
    assert [column.number for column in table.context["answers"].hardest] == [1, 3]
    for name, row in ("class_report", classroom), ("pupil_report", pupil):
        assert "Stops at one part" in staff.get(reverse(f"admin:{name}", args=[row.pk])).text
    for_parents = staff.get(reverse("admin:parents_sheet", args=[pupil.pk])).text
    assert "Which sign belongs between them?" in for_parents
    assert "Your own problems" in staff.get(reverse("admin:class_live", args=[classroom.pk])).text
    player.post("/play/finish/")

    player.open()
    player.post()
    player.post(choice=0)
    player.post()
    assert Progress.objects.get().attempt.deal.topic == "reduce"


def test_a_long_set_takes_several_rounds_and_a_guessed_one_is_not_paid_twice(
    problem_set, play, give, pupil
):
    ProblemSet.objects.update(text="\n".join(f"1/2 + {n}" for n in range(1, 8)))
    assert give().rounds == 2

    play(pupil, "90", None, "91", None, "92", seconds=2.4)
    play(pupil)

    assert list(Round.objects.values_list("item_count", flat=True)) == [3, 4]
    assert list(SetAnswer.objects.values_list("number", flat=True)) == list(range(7))


def test_each_pupil_can_get_their_own_twins(play, give, pupil, classroom):
    classmate = PupilFactory(classroom=classroom)
    give(twins="on")
    for one in pupil, classmate:
        play(one)
    first, second = (list(one.set_answers.values_list("item_data")) for one in (pupil, classmate))
    assert len(first) == len(second) == 5
    assert first != second


def test_a_change_reaches_an_assignment_only_until_a_pupil_begins(
    staff, problem_set, play, give, pupil
):
    assignment = give()

    def edit(text):
        staff.post(page_of(problem_set), {"name": "Page 12", "text": text})
        return Assignment.objects.get().problem_set["text"]

    assert edit("1/4 + 1/4") == "1/4 + 1/4"
    play(pupil)
    assert edit("1/5 + 1/5") == "1/4 + 1/4"

    ProblemSet.objects.all().delete()
    edited = staff.post(
        reverse("admin:assignment_table", args=[assignment.pk]),
        {"audience": "class"},
        follow=True,
    )
    assert "What each pupil wrote" in edited.text
    assert Assignment.objects.get().kind_key == "set"


def test_a_set_prints_with_a_key_and_is_marked_in_the_grid(staff, problem_set, classroom):
    page = staff.get(reverse("admin:print_set", args=[classroom.pk, problem_set.pk]))
    assert page.text.count('class="exercise') == 5

    staff.post(
        reverse("admin:paper_test", args=[classroom.pk]),
        {"name": "Page 12", "problems": page.context["lines"]},
    )
    assert PaperTest.objects.get().problems[:3] == ["1/2 + 1/3", "3/7 ? 4/9", "2/5 of 30"]


def test_a_change_leaves_a_begun_round_alone_though_the_pupil_has_chosen_what_follows_it(
    staff, problem_set, give, pupil, player_for
):
    give()
    player = player_for(pupil)
    player.open()
    player.post()
    assert player.page.step == "entry"
    player.post("/topics/", topic="add")
    staff.post(page_of(problem_set), {"name": "Page 12", "text": "1/4 + 1/4"})
    assert Assignment.objects.get().problem_set["text"] == TEXT


@pytest.mark.parametrize("length", [19_000, 200_000])
def test_a_line_of_any_length_is_refused_with_a_reason(staff, length):
    assert "errorlist" in staff.post(ADD, {"name": "Long", "text": "=" * length}).text
    assert not ProblemSet.objects.exists()


def test_a_word_problems_sum_is_a_step_and_the_table_shows_the_steps(
    staff, give, pupil, player_for
):
    ProblemSet.objects.update(text="Sam eats 1/2 and then 1/3. How much?\n1/2 + 1/3\n1/5 + 2/5")
    assignment = give(steps_required="on")
    player = player_for(pupil)
    player.post()
    assert "That step holds." in player.post(line="1/2 + 1/3").words
    assert "That is where you are now." in player.post(line="1/2 + 1/3").words
    for line in "3/6 + 2/6", "5/12", "5/6":
        player.post(line=line)
    player.post(numerator="3", denominator="5")

    page = staff.get(reverse("admin:assignment_table", args=[assignment.pk])).text
    assert re.findall('<li class="(holds|wrong)">', page) == ["holds", "holds", "wrong", "holds"]
    stored = json.loads("".join(export_pupil(pupil)))["records"]["game.setanswer"]
    assert [len(row["working"] or []) for row in stored] == [4, 0]


def test_a_set_is_adapted_only_in_ways_that_change_something(staff, give, pupil, classroom):
    ProblemSet.objects.update(text="\n".join(f"1/2 + {n}" for n in range(1, 8)))
    assignment = give()
    Assignment.objects.update(planned=True, starts_on=classroom.school.today())
    form = staff.get(reverse("admin:assignment_table", args=[assignment.pk])).context["adapt_form"]
    assert not {"support", "rest_of_plan"} & set(form.fields)
    assert [value for value, _label in form.fields["amount"].choices] == ["", "excused", "1"]

    earlier = Assignment.objects.create(classroom=classroom, topic="add", rounds=1, planned=True)
    adapt_rest_of_plan(after=earlier, pupils=[pupil], adaptation=Adaptation(own_support=True))
    assert assignment.work.get().own_support is None
