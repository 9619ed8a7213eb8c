import pytest
from django.urls import reverse
from django.utils import timezone

from game.models import Rating
from game.rules import Learner, Medal
from game.topics import topics
from tests.browser.helpers import sign_in_staff

OVERFLOW = "box => box.scrollWidth - box.clientWidth"


@pytest.mark.parametrize("language", ["da", "sv", "en"])
def test_the_grid_fits_a_laptop_without_scrolling_sideways(page, teacher, pupil, language):
    for key in topics():
        rating = Rating(pupil=pupil, topic=key, medal=Medal.GOLD, played_at=timezone.now())
        rating.learner = Learner(score=10)
        rating.save()
    sign_in_staff(page, teacher)
    pupil.school.language = language
    pupil.school.save()
    page.goto(reverse("admin:class_page", args=[pupil.classroom_id]))
    for width in 1024, 1100, 1280, 1366:
        page.set_viewport_size({"width": width, "height": 650})
        assert page.locator("#pupils .scroll").evaluate(OVERFLOW) == 0, width
