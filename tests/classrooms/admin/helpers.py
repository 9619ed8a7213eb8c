from django.contrib.messages import get_messages
from django.utils.html import escape


def errors_of(response):
    """The messages beside each field of a form that was shown again."""
    assert response.status_code == 200
    form = response.context["adminform"].form if "adminform" in response.context else None
    errors = (form or response.context["form"]).errors
    assert all(message in response.text for message in _escaped(errors))
    return {field: list(messages) for field, messages in errors.items()}


def _escaped(errors):
    return [escape(message) for messages in errors.values() for message in messages]


def told(response):
    return [str(message) for message in get_messages(response.wsgi_request)]


def names_in(classroom):
    return sorted(pupil.name for pupil in classroom.pupils.active())
