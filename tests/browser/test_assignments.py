from playwright.sync_api import expect

from tests.browser.helpers import axe_violations, sign_in_pupil, sign_in_staff
from tests.browser.playing import clear_board, go_on, match


def test_homework_from_three_clicks_to_done(new_page, teacher, classroom, pupil):
    staff, child = new_page(), new_page()
    sign_in_staff(staff, teacher)
    staff.goto(f"/admin/classrooms/classroom/{classroom.pk}/")
    staff.get_by_role("link", name="New assignment").click()
    staff.check("[name=topic][value=reduce]")
    expect(staff.locator("[name=pupils]")).to_be_hidden()
    staff.get_by_role("button", name="Give the assignment").click()
    staff.get_by_text("Edit the assignment").click()
    staff.select_option("[name=amount]", "1")
    staff.check("[name=audience][value=chosen]")
    staff.check("[name=pupils]")
    assert axe_violations(staff) == []
    staff.get_by_role("button", name="Save").click()
    expect(staff.locator(".homework")).to_contain_text("Not begun")

    sign_in_pupil(child, pupil.code)
    expect(child.locator(".assignments")).to_contain_text("0 of 1 round")
    assert axe_violations(child) == []
    go_on(child)
    match(child)
    child.click("#sign-out button")
    child.wait_for_selector("[name=code]")
    sign_in_pupil(child, pupil.code)
    expect(child.locator(".reminder")).to_be_visible()
    assert child.evaluate("document.documentElement.scrollHeight <= innerHeight")
    clear_board(child)
    expect(child.locator(".assignment-news")).to_have_text("Your assignment is done!")

    staff.reload()
    expect(staff.locator(".homework")).to_contain_text("✓ Done")
    assert axe_violations(staff) == []


def test_a_skill_is_given_adapted_and_reached_by_its_link(new_page, teacher, classroom, pupil):
    staff, child = new_page(), new_page()
    sign_in_staff(staff, teacher)
    staff.goto(f"/admin/classrooms/classroom/{classroom.pk}/assign/")
    expect(staff.locator("[value='add unlike']")).to_be_hidden()
    staff.check("[name=topic][value=add]")
    staff.check("[value='add unlike']")
    staff.get_by_role("button", name="Give the assignment").click()
    staff.get_by_text("Adapt it for a group or a pupil").click()
    staff.check("[name=adapt-pupils]")
    staff.select_option("[name=adapt-amount]", "3")
    assert axe_violations(staff) == []
    staff.get_by_role("button", name="Save").click()
    expect(staff.locator(".homework")).to_contain_text("0 / 3")

    child.goto(staff.input_value("#link"))
    child.fill("[name=code]", pupil.code)
    child.press("[name=code]", "Enter")
    expect(child.locator(".assignments")).to_contain_text("Different denominators")
    child.click("[name=assignment]")
    expect(child.locator("main")).to_contain_text("Expand to a common denominator")
