from django.urls import reverse
from django.utils import timezone

from game.models import Rating


def test_the_grid_is_read_by_goal_for_a_class_and_a_pupil(client_for, teacher, pupil, classroom):
    now, client = timezone.now(), client_for(teacher)
    for topic, later_tries in ("parts", []), ("amount", [False] * 3):
        learnt = {"medal": 1, "learnt_on": now.date(), "later_tries": later_tries}
        Rating.objects.create(pupil=pupil, topic=topic, played_at=now, **learnt)

    page = client.get(reverse("admin:class_report", args=[classroom.pk]), {"curriculum": "Lgr22"})
    [(_pupil, (parts, rational, *_others))] = page.context["rows"]
    assert (parts.goal.years, parts.learnt, len(parts.standings)) == ("1–3", 1, 2)
    assert not rational.begun
    assert "1 of 2 learnt" in page.text

    own = client.get(reverse("admin:pupil_report", args=[pupil.pk]), {"curriculum": "?"}).text
    assert "Regnestrategier" in own
    assert "Learnt, but has faded" in own
