from django.test import Client

from classrooms.sign_in import lookup
from classrooms.sign_in.hashers import digest


def signed_in(person):
    """A test client that is signed in as the given pupil or member of staff."""
    client = Client()
    if hasattr(person, "code"):
        assert client.post("/", {"code": person.code}).url == "/play/"
        # As after any page, so that a test which counts queries counts the usual ones.
        lookup.find(digest(client.cookies["pupil"].value))
    else:
        client.force_login(person, "django.contrib.auth.backends.ModelBackend")
    return client
