"""The list of questions, for the whole school or for choosing a class's."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classrooms.admin.pages import class_or_404, render_page, staff_of
from classrooms.models import Classroom, Language, School
from questions.admin.forms import FilterForm, source_of
from questions.bank import built_in
from questions.catalogue import Catalogue, catalogue_of
from questions.editing import delete_questions, switch_questions
from questions.entries import Entry, Tier
from questions.terms import Term

PAGE_SIZE = 100


def school_or_404(request: HttpRequest, pk: int) -> School:
    return get_object_or_404(School.objects.visible_to(staff_of(request)), pk=pk)


def index(request: HttpRequest) -> HttpResponse:
    """Only the operator has a school to choose."""
    if school_id := staff_of(request).school_id:
        return redirect("questions:list", school_id)
    schools = School.objects.visible_to(staff_of(request)).order_by("name")
    return render_page(
        request, "questions/admin/schools.html", title=_("Questions"), schools=schools
    )


def for_school(request: HttpRequest, school_id: int) -> HttpResponse:
    return _list(request, school_or_404(request, school_id), None)


def for_class(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = class_or_404(request, class_id)
    return _list(request, classroom.school, classroom)


def _list(request: HttpRequest, school: School, classroom: Classroom | None) -> HttpResponse:
    catalogue = catalogue_of(school.pk)
    filters = FilterForm(request.GET, label_suffix="")
    if classroom:
        del filters.fields["language"]
        in_use = {classroom.language}
    else:
        classes = school.classrooms.current().visible_to(staff_of(request))
        in_use = {school.language, *classes.values_list("own_language", flat=True)}
    listed = filters.narrow(
        (e for e in catalogue.entries.values() if not classroom or e.language in in_use),
        off=catalogue.off() | catalogue.off(classroom),
        in_use=in_use,
    )
    # Own questions before the bank, and in each the school's language first.
    listed.sort(key=lambda entry: (entry.key in built_in(), entry.language != school.language))
    if request.method == "POST":
        return _act(request, school, classroom, catalogue, listed)
    page = Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page"))
    return render_page(
        request,
        "questions/admin/list.html",
        title=_("Questions for %(class)s") % {"class": classroom} if classroom else _("Questions"),
        school=school,
        classroom=classroom,
        filters=filters,
        page=page,
        rows=[_row(entry, catalogue, classroom) for entry in page],
        show_language=any(entry.language != school.language for entry in page) and not classroom,
    )


def _row(entry: Entry, catalogue: Catalogue, classroom: Classroom | None) -> dict[str, Any]:
    return {
        "entry": entry,
        "term": Term(entry.term).label if entry.term else "",
        "tier": Tier(entry.tier).label,
        "language": Language(entry.language).label,
        "source": source_of(entry),
        "on": entry.key not in catalogue.off(classroom),
        "off_for_school": classroom is not None and entry.key in catalogue.off(),
    }


def _act(
    request: HttpRequest,
    school: School,
    classroom: Classroom | None,
    catalogue: Catalogue,
    listed: list[Entry],
) -> HttpResponse:
    """A row's own button names its key. The others act on the ticked rows, or on the whole list."""
    post, back = request.POST, request.get_full_path()
    if single := next((name for name in ("on", "off") if name in post), None):
        action, keys = single, [post[single]]
    elif post.get("which") == "all":
        action, keys = post.get("action", ""), [entry.key for entry in listed]
    else:
        action, keys = post.get("action", ""), post.getlist("key")
    chosen = [catalogue.entries[key] for key in dict.fromkeys(keys) if key in catalogue.entries]

    if keys and not chosen:
        messages.warning(request, _("Those questions are no longer there."))
    elif not chosen:
        messages.warning(request, _("Tick the questions first."))
    elif action in ("on", "off"):
        keys = [entry.key for entry in chosen]
        switch_questions(school=school, classroom=classroom, keys=keys, on=action == "on")
        messages.success(request, _switched(len(keys), on=action == "on"))
        if single:
            back += f"#{keys[0]}"
    elif action == "delete" and not classroom:
        return confirm_and_delete(request, school, chosen, back)
    else:
        raise Http404
    return redirect(back)


def _switched(count: int, *, on: bool) -> str:
    if on:
        text = ngettext(
            "%(count)d question is switched on.", "%(count)d questions are switched on.", count
        )
    else:
        text = ngettext(
            "%(count)d question is switched off.", "%(count)d questions are switched off.", count
        )
    return text % {"count": count}


def confirm_and_delete(
    request: HttpRequest, school: School, chosen: list[Entry], back: str
) -> HttpResponse:
    own = [entry for entry in chosen if source_of(entry) == "own"]
    if not own:
        messages.warning(
            request, _("Built-in questions can't be deleted. Switch them off instead.")
        )
        return redirect(back)
    # The count is what was confirmed: if the list has grown since, the teacher is asked again.
    if request.POST.get("confirmed") != str(len(own)):
        return render_page(
            request,
            "questions/admin/delete.html",
            title=ngettext("Delete %(count)d question?", "Delete %(count)d questions?", len(own))
            % {"count": len(own)},
            school=school,
            doomed=own,
            built_in_chosen=len(own) < len(chosen),
            whole_list=request.POST.get("which") == "all",
            back=back,
        )
    delete_questions(school=school, keys=[entry.key for entry in own])
    done = ngettext("%(count)d question is deleted.", "%(count)d questions are deleted.", len(own))
    messages.success(request, done % {"count": len(own)})
    return redirect(back)
