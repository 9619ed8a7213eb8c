from django.urls import path

from classrooms.admin.pages import staff_page
from questions.admin import lists, single

_SCHOOL = "schools/<int:school_id>/questions/"
_QUESTION = f"{_SCHOOL}<slug:key>/"

app_name = "questions"
urlpatterns = [
    path("questions/", staff_page(lists.index), name="index"),
    path("classes/<int:class_id>/questions/", staff_page(lists.for_class), name="for_class"),
    path(_SCHOOL, staff_page(lists.for_school), name="list"),
    path(f"{_SCHOOL}add/", staff_page(single.add), name="add"),
    path(f"{_QUESTION}edit/", staff_page(single.change), name="change"),
    path(f"{_QUESTION}delete/", staff_page(single.delete), name="delete"),
    path(f"{_QUESTION}reset/", staff_page(single.reset), name="reset"),
]
