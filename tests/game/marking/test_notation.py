"""What is written is read, and what is printed is read back the same."""

from contextlib import suppress
from random import Random

import pytest
from django.utils import translation

from game import marking
from game.maths.notation import LONGEST, Refused, read_problem, write_problem
from game.maths.numbers import write_response
from game.topics import topics

from . import generated

LANGUAGES = ["en", "da", "sv"]


@pytest.mark.parametrize(
    ("texts", "meant", "answer"),
    [
        ("1/2 + 1/3 - 1/4 | 3. ½+⅓ – ¼ = | b) Work out 1/2+1/3−1/4 = ?", "1/2 + 1/3 − 1/4", "7/12"),
        (
            "(1/2 + 1/4) : 3 | Opgave 4: Beregn [1/2+1/4]÷3 | (1/2 + 1/4) / 3",
            "(1/2 + 1/4) ÷ 3",
            "1/4",
        ),
        ("0,5 + 1/4 | What is .5 + 1⁄4? | Uppgift 2 a) Räkna ut 0.5 + 1 / 4.", "0.5 + 1/4", "3/4"),
        ("2¾ x 2 | 2 3/4*2 | (2 3/4) · 2 | 2 ¾X2 | 2³⁄₄ × 2", "2 3/4 × 2", "5 1/2"),
        ("3 / 1/4 | 3:1/4 | (3) : 1/4", "3 ÷ 1/4", "12"),
        ("3/4 / 1/2 | 3/4 ÷ 1/2", "3/4 ÷ 1/2", "1 1/2"),
        ("2/3 = ?/9 | 2/3 = _/9 | 2/3=□/9 | 2/3 = …/9 | 2/3 = ___ / 9", "2/3 = ?/9", "6"),
        ("3/4 = 15/? | 3/4 = 15 / ?", "3/4 = 15/?", "20"),
        ("1/2 - 1/5 = ?/10", "1/2 − 1/5 = ?/10", "3"),
        ("2/5 × ? = 1", "2/5 × ? = 1", "2 1/2"),
        ("1/4 of ? = 6 | 1/4 AF _ = 6", "1/4 of ? = 6", "24"),
        ("1/4 = ? % | 1/4 = _% | 1/4 = ? procent", "1/4 = ?%", "25%"),
        ("17/5 = 3 ?/5", "17/5 = 3 ?/5", "2"),
        ("17/5 = ? 2/5", "17/5 = ? 2/5", "3"),
        ("2/5 of 30 | 2/5 af 30 | Vad är 2/5 av 30?", "2/5 of 30", "12"),
        ("15 % of 1200 | 15% av 1 200 | 15 procent af 1200", "15% of 1200", "180"),
        ("6 out of 24 | 6 ud af 24 | 6 av 24", "6 out of 24", "1/4"),
        ("3/7 ? 4/9 | 3/7 _ 4/9 | Compare 3/7 and 4/9 | Jämför 3/7 och 4/9", "3/7 ? 4/9", "<"),
        (
            "order 2/3; 0,6; 5/8 | Sortér 2/3, 0,6 og 5/8 | Ordna: 2/3 0.6 5/8",
            "order 2/3; 0.6; 5/8",
            "0.6 < 5/8 < 2/3",
        ),
        (
            "Forkort 6/8 | FÖRKORTA 6/8 | Simplify 6/8 | 6/8 in its simplest form",
            "6/8 in lowest terms",
            "3/4",
        ),
        (
            "Skriv 3/4 som decimaltal | Skriv 3/4 i decimalform | Write as a decimal: 3/4",
            "3/4 as a decimal",
            "0.75",
        ),
        (
            "Skriv 7/3 i blandad form | Omskriv 7/3 til et blandet tal",
            "7/3 as a mixed number",
            "2 1/3",
        ),
        ("Convert 0.35 to a fraction | Skriv 0,35 i bråkform", "0.35 as a fraction", "7/20"),
        ("Skriv 6 ud af 24 i procent | 6 out of 24 as a %", "6 out of 24 as a percentage", "25%"),
        ("0 × 1/2", "0 × 1/2", "0"),
        ("1/4 - 1/2 + 1", "1/4 − 1/2 + 1", "3/4"),
    ],
)
def test_ways_of_writing_a_problem(texts, meant, answer):
    for text in texts.split(" | "):
        problem = marking.read(text)
        assert (write_problem(problem), write_response(marking.answer_to(problem))) == (
            meant,
            answer,
        )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "Expected a number at the end"),
        ("1/2 + * 3", "Expected a number at character 7, but found “*”"),
        ("(1/2 + 3", "a closing bracket at the end"),
        ("1/2 1/3", "at character 5"),
        ("1/2 plus 1/3", "found “plus”"),
        ("1/3 - 1/2", "below zero"),
        ("1/2 + ? = 1/4", "below zero"),
        ("1/2 : 0", "divides by zero"),
        ("1/0 + 1", "divides by zero"),
        ("0 × ? = 0", "no single answer"),
        ("0/? = 3", "no single answer"),
        ("?/2 = ?/4", "no single answer"),
        ("1/2 + ?", "needs an equals sign"),
        ("1/2 + 1/3 = 5/6", "already has its answer"),
        ("order 1/2; 0,5", "no single order"),
        ("3/4", "nothing to work out"),
        ("3/4 as a decimal as a percentage", "two different forms"),
        ("1000001 + 1", "above one million"),
        ("+".join("1" * 13), "more than 12 numbers"),
        ("1 + 1" + " " * 200 + "+ 1", "longer than 200"),
    ],
)
def test_a_problem_is_refused_with_the_reason(text, reason):
    with pytest.raises(Refused) as refusal:
        marking.read(text)
    assert reason in str(refusal.value)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_topics_items_are_read_back_as_printed(language):
    rng = Random(1)
    with translation.override(language):
        for topic in topics().values():
            for difficulty in range(1, 11):
                for task in dict.fromkeys(topic.tasks(difficulty)):
                    problem = topic.draw(task, difficulty, False, rng).problem
                    assert read_problem(write_problem(problem)) == problem


@pytest.mark.parametrize("language", LANGUAGES)
def test_random_problems_are_read_back_as_printed(language):
    rng = Random(language)
    with translation.override(language):
        for problem in (generated.problem(rng) for _ in range(1500)):
            if len(text := write_problem(problem)) <= LONGEST:
                assert read_problem(text) == problem, text


@pytest.mark.exhaustive
def test_no_text_makes_the_reader_crash():
    pieces = [
        *"0123456789/ ()+-×:=?%,.;_<½x\x00²٣",
        " of ",
        " og ",
        "order ",
        " as a decimal",
        "1/2",
        "(((((",
    ]
    rng, read = Random(1), 0
    problems = [marking.read(text) for text in ("1/2 + 1/3", "2/3 = ?/9", "1/2 ? 1", "order 1; 2")]
    for _ in range(6000):
        text = "".join(rng.choices(pieces, k=rng.choice([2, 3, 5, 8, 60])))
        for use in (marking.read, lambda text: marking.mark(rng.choice(problems), text)):
            with suppress(Refused):
                read += bool(use(text))
    assert read > 200
