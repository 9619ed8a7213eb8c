"""Makes the manual's pictures, from a fresh demo in Chromium."""

import io
import re
import tempfile
from math import lcm
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from tests.browser.conftest import CHROMIUM, QUIET
from tests.browser.playing import after
from tests.servers import PROGRAM, ROOT, Site

IMAGES = ROOT / "docs/images"
FIRST_LESSON = ROOT / "docs/teachers/first-lesson"


def _printed(log: str, pattern: str) -> str:
    return re.findall(pattern, log)[0]


def _shoot(page: Page, path: Path, first: str = "body", last: str = "") -> None:
    """Saves the part of the page from one element to another, in few colours to keep it small."""
    page.wait_for_load_state()
    page.mouse.move(0, 0)
    page.evaluate("scrollTo(0, 0)")
    clip, end = (page.locator(selector).first.bounding_box() for selector in (first, last or first))
    assert clip
    assert end
    clip["width"] = max(clip["width"], end["x"] + end["width"] - clip["x"])
    clip["height"] = min(end["y"] + end["height"] - clip["y"], 960)
    picture = Image.open(io.BytesIO(page.screenshot(clip=clip, full_page=True)))
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)


def _open_the_class(page: Page, log: str, language: str) -> str:
    """Signs the school's teacher in, and returns the address of their first class."""
    page.context.clear_cookies()
    page.goto("/admin/")
    page.fill("[name=username]", f"teacher-{language}")
    page.fill("[name=password]", _printed(log, r"password (\S+)"))
    page.press("[name=password]", "Enter")
    page.locator(".tile h2 a").first.click()
    page.wait_for_selector(".needs")
    return page.url


def _map(page: Page, log: str) -> None:
    page.goto("/#code=" + _printed(log, r"Code (\S+) +Olivia"))
    page.wait_for_url("**/play/")
    page.goto("/topics/")
    _shoot(page, IMAGES / "map.png")


def _first_lesson(page: Page, class_page: str, language: str) -> None:
    _shoot(page, FIRST_LESSON / f"needs-{language}.png", ".needs", ".needs li >> nth=2")
    page.goto(class_page + "cards/")
    page.locator(".address").evaluate_all("all => all.forEach(e => e.innerText = 'example.org')")
    _shoot(page, FIRST_LESSON / f"cards-{language}.png", ".card", ".card >> nth=1")


def _unit(page: Page, class_page: str) -> None:
    page.goto(class_page + "plan/")
    _shoot(page, IMAGES / "plan.png", "#content table")
    page.goto(class_page + "checks/")
    _shoot(page, IMAGES / "check.png", "#by-topic", "#by-topic tbody tr >> nth=3")
    page.goto(class_page + "report/")
    _shoot(page, IMAGES / "report.png", "#mistakes", "#mistakes .finding li >> nth=2")


def _wrong_step(page: Page, class_page: str) -> None:
    """Finds the common denominator in a trial game, and then works across."""
    page.set_viewport_size({"width": 1000, "height": 620})
    # Deals again until the problem is a sum of two fractions.
    for _attempt in range(20):
        page.goto(class_page + "try/")
        page.select_option("[name=difficulty]", "6")
        page.get_by_role("button", name="Start playing").click()
        page.goto("/topics/")
        page.click("[name=topic][value=add]")
        after(page, page.locator("#step[data-step=intro] [type=submit]").first.click)
        numbers = [int(text) for text in page.locator("legend mn").all_text_contents()]
        if len(numbers) == 4 and page.locator("legend mo").all_text_contents() == ["+"]:
            break
    a, b, c, d = numbers
    common = lcm(b, d)
    a, c = a * common // b, c * common // d
    after(page, page.locator(".show-steps").click)
    for line in f"{a}/{common} + {c}/{common}", f"{a + c}/{2 * common}":
        page.fill("[name=line]", line)
        after(page, page.locator("#step .check").click)
    _shoot(page, IMAGES / "game.png", "main")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder) / "unused", cluster_url="", XDG_CACHE_HOME=folder) as site,
        sync_playwright() as playwright,
    ):
        server = site.serve(command=[*PROGRAM, "demo"], workers=None)
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = browser.new_page(
            base_url=server.url, viewport={"width": 1100, "height": 860}, reduced_motion="reduce"
        )
        _map(page, server.log)
        for language in "da", "sv", "en":
            class_page = _open_the_class(page, server.log, language)
            _first_lesson(page, class_page, language)
        _unit(page, class_page)
        _wrong_step(page, class_page)


if __name__ == "__main__":
    main()
