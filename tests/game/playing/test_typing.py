"""Typed answers, from the boxes on the page to the question that follows the round."""

from random import Random

import pytest
from django.utils import translation

from game import marking
from game.maths.numbers import Number
from game.maths.problems import Problem, RequiredForm
from game.models import Move, Progress
from game.playing.forms import EntryForm, LoneItem
from game.tasks import Entry
from game.topics import topics
from game.topics.equivalent import DENOMINATOR, gap, lowest
from tests.factories import PupilFactory
from tests.markup import values_of
from tests.rounds import dealt_entry, put_at

ODD = [
    *["", " ", "0", "00", "9" * 10_000, "999999", "1e9", "-1", "−1", "+1", "1 000", "NaN", "\x00"],
    *["½", "1½", "²", "٣", "３", "1/0", "0/0", "999999/1", "1/999999", "7 0/0", "1/2/3", "<b>"],
    *[",", ".5", "0,000001", "1,5,5", "999999,999999", "%", "50%", "50 %%", "1/2%"],
]


@pytest.fixture
def typing(player_for, classroom, monkeypatch):
    def at_an_entry(topic, difficulty):
        monkeypatch.setattr(type(topics()[topic]), "tasks", lambda self, difficulty: ["entry"])
        player = player_for(PupilFactory(classroom=classroom, lowest_difficulty=difficulty))
        player.open("/topics/")
        player.post("/topics/", topic=topic)
        return player

    return at_an_entry


@pytest.mark.parametrize("topic", [key for key in topics() if "entry" in topics()[key].tasks(1)])
@pytest.mark.exhaustive
def test_odd_typing_never_gives_an_error_page(typing, clock, topic):
    rng = Random(topic)
    player = typing(topic, rng.randint(1, 10))
    for typed in ODD:
        if player.page.step != "entry":
            player.play_to("entry")
        clock.shift(player.page.wait)
        boxes = {"whole": "", "numerator": "", "denominator": "", "number": typed}
        boxes[rng.choice(["whole", "numerator"])] = typed
        boxes["denominator"] = rng.choice(["", "", "4", typed])
        before = Move.objects.count()
        page = player.post(**boxes)
        judged = Move.objects.count() > before
        assert judged or "how-to" in page.text or "Take a look!" in page.words, boxes
        assert len(page.text) < 40_000, boxes


def test_a_conversion_has_an_equals_sign_before_its_boxes(typing):
    page = typing("mixed", 5).post()
    assert '<span aria-hidden="true">=</span>' in page.text


@pytest.mark.parametrize("topic", ["divide", "decimals", "percent"])
def test_the_bonus_question_fits_the_rounds_topic(typing, topic):
    player = typing(topic, 1)
    player.post()
    while player.page.step == "entry":
        attempt = Progress.objects.get().attempt
        answer = str(attempt.deal.items[attempt.open[0]].answer)
        player.post(whole=answer, number=answer)
    assert player.post().step == "question"
    assert Progress.objects.get().notes.asked.term in topics()[topic].terms


N = Number.parse
HALF_IN_QUARTERS = gap(N("1/2"), N("2/4"))


def typed_to(player_for, pupil, topic, item, **boxes):
    put_at(pupil, topic, item, item)
    page = player_for(pupil).post(**boxes)
    return page, list(Move.objects.values_list("correct", "mistake"))


@pytest.mark.parametrize(
    ("item", "typed", "moves"),
    [
        (HALF_IN_QUARTERS, "2/4", [(True, "")]),
        (HALF_IN_QUARTERS, "2 / 4", [(True, "")]),
        (gap(N("1/3"), N("4/12"), DENOMINATOR), "4/12", [(True, "")]),
        (gap(N("2/3"), N("6/9")), "8/9", [(False, "adds_same")]),
        (lowest(N("12/18")), "6/9", [(False, "stops_early")]),
    ],
)
def test_a_fraction_is_judged_as_it_is_meant(player_for, pupil, item, typed, moves):
    assert typed_to(player_for, pupil, "equivalent", item, number=typed, whole=typed)[1] == moves


@pytest.mark.parametrize(
    ("topic", "difficulty", "variant", "boxes", "advice"),
    [
        ("equivalent", 1, "numerator", {"number": "{given}"}, "only the number that is missing"),
        ("equivalent", 6, "lowest", {"whole": "{given}"}, "Write it as a fraction in lowest"),
        ("mixed", 1, "read_mixed", {"whole": "{doubled}"}, "right! Write it as a mixed number"),
        ("decimals", 3, "decimal", {"number": "{doubled}"}, "right! Write it as a decimal"),
        ("amount", 1, "part", {"number": "{answer} %"}, "Type a number without %"),
        ("add", 1, "+", {"numerator": "5"}, "below the line too"),
    ],
)
def test_a_slip_costs_no_try(player_for, pupil, topic, difficulty, variant, boxes, advice):
    item = dealt_entry(
        topic, difficulty, lambda one: one.variant == variant and str(one.answer) != "1"
    )
    top, bottom = item.answer.value.as_integer_ratio()
    names = {"given": item.numbers[0], "answer": item.answer, "doubled": f"{2 * top}/{2 * bottom}"}
    boxes = {name: text.format(**names) for name, text in boxes.items()}

    page, moves = typed_to(player_for, pupil, topic, item, **boxes)

    assert moves == []
    assert advice in page.words
    assert ("right!" in page.words) == ("right!" in advice)


def test_a_check_asks_for_the_form_without_saying_what_is_right():
    item = Entry(problem=Problem(N("7/3"), RequiredForm.MIXED), numbers=(), answer=N("2 1/3"))
    form = EntryForm(LoneItem("1", 0, item), {"turn": "1", "whole": "14/6"})
    assert form.non_field_errors() == ["Write it as a mixed number or a whole number."]


@pytest.mark.parametrize("topic", topics().values(), ids=topics())
def test_no_named_mistake_passes_for_a_slip(topic):
    rng = Random(0)
    for difficulty in range(1, 11):
        for _ in range(5 * ("entry" in topic.tasks(difficulty))):
            item = topic.draw("entry", difficulty, False, rng)
            for mistake, responses in topic.diagnostic_answers(item).items():
                assert not any(map(item.slip_in, responses)), (item, mistake)


def test_after_a_miss_the_boxes_are_empty_and_the_first_try_is_in_sight(player_for, pupil):
    page, _ = typed_to(player_for, pupil, "equivalent", HALF_IN_QUARTERS, number="77")
    assert values_of(page.text, "number") == [""]
    assert "First try: 77" in page.words


def form_for_written(problem, typed):
    item = marking.item_of(marking.read(problem))
    return EntryForm(LoneItem("1", 0, item), {"turn": "1", "whole": typed, "number": typed})


@pytest.mark.parametrize(
    ("language", "problem", "typed", "meant"),
    [
        ("da", "1/2 of 3000", "1.500", "1500"),
        ("da", "1/2 of 3001", "1.500,5", "1500.5"),
        ("sv", "1/2 of 3000", "1 500", "1500"),
        ("en", "750 + 750", "1,500", "1500"),
        ("da", "1/2 of 3000", "1,500", "1.5"),
        ("da", "1/2 of 3", "1.500", "1.5"),
    ],
)
def test_thousands_may_be_grouped_as_in_the_pupils_language(language, problem, typed, meant):
    with translation.override(language):
        form = form_for_written(problem, typed)
        assert form.is_valid()
    assert form.response.value == N(meant).value


def test_the_exact_fraction_for_a_rounded_decimal_is_a_slip():
    assert "decimal" in form_for_written("1/6 + 1/6 as a decimal", "1/3").non_field_errors()[0]
    assert form_for_written("1/6 + 1/6 as a decimal", "2/12").is_valid()
