"""Writing, previewing, resetting and deleting one question."""

from random import Random

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from classrooms.admin.pages import render_page
from classrooms.models import School
from questions.admin.forms import QuestionForm, source_of
from questions.admin.lists import confirm_and_delete, school_or_404
from questions.bank import built_in
from questions.catalogue import catalogue_of
from questions.choosing import Asked
from questions.editing import delete_questions, save_questions
from questions.entries import Entry


def add(request: HttpRequest, school_id: int) -> HttpResponse:
    school = school_or_404(request, school_id)
    language = request.GET.get("language", school.language)
    return _edit(request, school, Entry(language, text="", right="", wrong=()))


def change(request: HttpRequest, school_id: int, key: str) -> HttpResponse:
    school = school_or_404(request, school_id)
    return _edit(request, school, _entry_or_404(school, key))


def delete(request: HttpRequest, school_id: int, key: str) -> HttpResponse:
    school = school_or_404(request, school_id)
    return confirm_and_delete(request, school, [_entry_or_404(school, key)], _back(request, school))


def reset(request: HttpRequest, school_id: int, key: str) -> HttpResponse:
    school = school_or_404(request, school_id)
    if key not in built_in():
        raise Http404
    if request.method == "POST":
        delete_questions(school=school, keys=[key])
        messages.success(request, _("The question is back to MatSpil's version."))
        return redirect(_back(request, school))
    return render_page(
        request,
        "questions/admin/reset.html",
        title=_("Go back to MatSpil's version?"),
        school=school,
        versions=[
            (_("The school's version, which will be deleted"), _entry_or_404(school, key)),
            (_("MatSpil's version"), built_in()[key]),
        ],
        back=_back(request, school),
    )


def _edit(request: HttpRequest, school: School, start: Entry) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = QuestionForm(data, start=start, catalogue=catalogue_of(school.pk))
    shown = start if start.key and not form.is_bound else None
    if form.is_valid():
        shown = form.entry
        if "preview" not in request.POST:
            save_questions(school=school, entries=[form.entry])
            messages.success(request, _("The question is saved."))
            if "another" in request.POST:
                query = {"language": form.entry.language, "back": _back(request, school)}
                return redirect(reverse("questions:add", args=[school.pk], query=query))
            return redirect(_back(request, school))
    return render_page(
        request,
        "questions/admin/question.html",
        title=_("Edit question") if start.key else _("Add a question"),
        school=school,
        form=form,
        key=start.key,
        source=source_of(start),
        shown=shown,
        asked=shown and Asked.deal(shown, Random()),
        back=_back(request, school),
    )


def _entry_or_404(school: School, key: str) -> Entry:
    if entry := catalogue_of(school.pk).entries.get(key):
        return entry
    raise Http404


def _back(request: HttpRequest, school: School) -> str:
    """The list that the teacher came from, with its filters."""
    back = request.GET.get("back", "")
    if back.startswith("/admin/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None):
        return back
    return reverse("questions:list", args=[school.pk])
