import pytest


@pytest.fixture
def client(client_for, teacher):
    return client_for(teacher)


@pytest.fixture
def url(school):
    return f"/admin/schools/{school.pk}/questions/"


@pytest.fixture
def class_url(classroom):
    return f"/admin/classes/{classroom.pk}/questions/"
