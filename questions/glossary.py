from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from classrooms.models import Pupil
from classrooms.sign_in import pupil_page
from questions.terms import GLOSSARY


@pupil_page()
def glossary(request: HttpRequest, pupil: Pupil) -> HttpResponse:
    return render(request, "questions/glossary.html", {"pupil": pupil, "terms": GLOSSARY.items()})
