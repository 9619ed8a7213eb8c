"""Checks in a browser, and what is printed."""

import re
from random import Random

from django.urls import reverse
from django.utils import timezone

from game.checks import taking
from game.models import Rating, Sheet, Worksheet
from game.paper.worksheets import PROBLEMS, Wish, choose_problems
from game.playing.ratings import set_open_topics
from game.topics import topics
from tests.browser.helpers import axe_violations, open_game, sign_in_staff
from tests.factories import PupilFactory
from tests.game.reports.minds import plays

SPILLING = """() => [...document.querySelectorAll(".a4 :is(svg, math, .box, footer)")]
    .map((part) => [part, part.closest(".exercise, .a4")])
    .filter((both) => {
        const [inner, outer] = both.map((element) => element.getBoundingClientRect());
        return inner.bottom > outer.bottom + 1 || inner.right > outer.right + 1;
    })
    .map(([part, frame]) => frame.innerText)"""
PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    const event = new ClipboardEvent("paste", {clipboardData, bubbles: true});
    document.activeElement.dispatchEvent(event);
}"""
SCROLLS_SIDEWAYS = "document.documentElement.scrollWidth > innerWidth"


def printed_pages(page):
    return len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True)))


def test_a_pupil_takes_a_check_with_every_kind_of_task(new_page, classroom, pupil, teacher):
    set_open_topics(classroom=classroom, keys=["parts", "line", "compare"])
    taking.start_check(classroom=classroom, now=timezone.now(), rng=Random(0))
    page, seen = new_page(viewport={"width": 360, "height": 740}), set()
    open_game(page, pupil)
    page.click(".check-offer")
    page.click("main .button")
    for number in range(1, 16):
        page.wait_for_selector(f"h1:text('Problem {number} of 15')")
        if (step := page.get_attribute("#step", "data-step")) not in seen:
            seen.add(step)
            assert axe_violations(page) == []
        assert not page.evaluate(SCROLLS_SIDEWAYS)
        if number == 15:
            page.click(".skip")
            continue
        taps = {"entry": "[data-pad='3']", "order": "[data-number]"}.get(step, "[data-by='1']")
        for control in page.locator(taps).all():
            control.click()
        for box in page.locator("#step input[inputmode]:visible").all() if step == "entry" else []:
            box.fill(box.input_value() or "4")
        page.dblclick(".check")
    page.wait_for_url("**/check/")
    assert seen == {"entry", "line", "order", "shade"}
    assert pupil.check_answers.exclude(response="").count() == 14

    sign_in_staff(page, teacher)
    for name in "class_checks", "class_worksheets", "paper_test", "class_parents_sheets":
        page.goto(reverse(f"admin:{name}", args=[classroom.pk]))
        assert axe_violations(page) == []
        assert not page.evaluate(SCROLLS_SIDEWAYS)


def test_every_worksheet_fits_one_page(page, classroom, teacher):
    worksheet = Worksheet.objects.create(classroom=classroom, created_at=timezone.now())
    for key in topics():
        for support in False, True:
            wishes = [Wish(key, difficulty) for difficulty in range(1, PROBLEMS + 1)]
            chosen = choose_problems(wishes, Random(0), support=support)
            problems = [problem.dump() | {"mistake": ""} for problem, _mistake in chosen]
            Sheet.objects.create(worksheet=worksheet, problems=problems)
    sign_in_staff(page, teacher)
    page.goto(
        reverse("admin:worksheet", args=[classroom.pk, worksheet.pk], query={"only": "sheets"})
    )
    assert page.evaluate(SPILLING) == []
    assert printed_pages(page) == worksheet.sheets.count()


def test_a_full_sheet_for_parents_fits_one_page(page, pupil, teacher):
    pupil.own_language, pupil.lowest_difficulty = "sv", 4
    pupil.save()
    for key, topic in topics().items():
        erring = key in ("line", "divide")
        plays(pupil, 5 if erring else 1, topic=key, mistake=topic.mistakes[0].key * erring)
    Rating.objects.update(medal=3)
    sign_in_staff(page, teacher)
    page.goto(reverse("admin:parents_sheet", args=[pupil.pk]))
    assert page.locator(".habit").count() == 2
    assert page.evaluate(SPILLING) == []
    assert printed_pages(page) == 1


def test_a_paper_test_is_typed_and_pasted_as_in_a_spreadsheet(page, classroom, teacher):
    for name in "Ada", "Bo", "Cy":
        PupilFactory(classroom=classroom, name=name)
    sign_in_staff(page, teacher)
    page.goto(reverse("admin:paper_test", args=[classroom.pk]))
    page.fill("[name=name]", "Week 3")
    page.fill("[name=problems]", "1/2 + 1/3\n2/7 + 3/7\n1/2 + 1/4")
    page.click("text=Go on to the answers")
    page.wait_for_selector("tbody input:focus")
    for key in ["r", "Tab", "r", "Enter", "Tab", "Tab", "r", "Enter"]:
        page.keyboard.press(key)
    page.evaluate(PASTE, "2/5\t5/14\n")
    page.click("text=Save and mark")
    page.wait_for_selector("#mistakes")
    typed = [cell.input_value() for cell in page.locator("tbody input:not([type=hidden])").all()]
    assert typed == ["r", "r", "", "", "", "r", "2/5", "5/14", ""]
    assert axe_violations(page) == []
