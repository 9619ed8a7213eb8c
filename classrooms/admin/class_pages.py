"""A class's page, and what a teacher does from it."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classrooms import classes, pupils
from classrooms.admin import class_forms
from classrooms.admin.fields import errors_beside, reader_language
from classrooms.admin.pages import (
    class_or_404,
    posted,
    refuse_substitutes,
    render_page,
    runs_class,
    staff_of,
)
from classrooms.audit.log import Action, record
from classrooms.names import by_name
from classrooms.rosters.pasted_names import PastedNames
from classrooms.sign_in.admin.card_pages import redirect_to_cards, refuse_archived
from classrooms.sign_in.pupils import sign_in


def class_page(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = class_or_404(request, class_id)
    everyone = by_name(classroom.pupils.filter(tried_by=None), classroom.language)
    restorable_since = timezone.now() - pupils.RESTORABLE_FOR
    teachings = by_name(classroom.teachings.select_related("staff"), reader_language())
    lasting = [t.staff for t in teachings if t.until is None and t.staff.is_active]
    if current := [pupil for pupil in everyone if not pupil.removed_at]:
        # The page tells how each of them is doing.
        record(Action.CLASS_REPORT_SHOWN, classroom, *current)
    return render_page(
        request,
        "classrooms/admin/class.html",
        title=classroom.name,
        classroom=classroom,
        pupils=current,
        sort=request.GET.get("sort", "name"),
        removed=sum(p.removed_at >= restorable_since for p in everyone if p.removed_at),
        teachings=teachings,
        may_leave=request.user in lasting and len(lasting) > 1,
        runs_class=runs_class(request, classroom),
    )


def _report_added(request: HttpRequest, pasted: PastedNames) -> None:
    count = len(pasted.names)
    done = ngettext("%(count)s pupil was added.", "%(count)s pupils were added.", count)
    messages.success(request, done % {"count": count})
    for note in pasted.notes[:5]:
        messages.warning(request, note)


def new_class(request: HttpRequest) -> HttpResponse:
    """Creates a class and its pupils from one form, and leads on to their cards."""
    user = staff_of(request)
    form = class_forms.NewClassForm(posted(request), user=user)
    if form.is_valid():
        school, name, pasted = (form.cleaned_data[key] for key in ("school", "name", "names"))
        with errors_beside(form, "name"):
            classroom = classes.create_class(school=school, name=name, by=user, pupils=pasted.names)
            if not pasted.names:
                return redirect("admin:class_page", classroom.pk)
            _report_added(request, pasted)
            return redirect("admin:class_cards", classroom.pk)
    return render_page(request, "classrooms/admin/new_class.html", title=_("New class"), form=form)


def add_pupils(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = class_or_404(request, class_id)
    if classroom.archived_at:
        return refuse_archived(request, classroom)
    form = class_forms.AddPupilsForm(posted(request), classroom=classroom)
    if form.is_valid():
        with errors_beside(form, "names"):
            pasted, restore = form.cleaned_data["names"], form.cleaned_data["restore"]
            added = pupils.add_pupils(classroom=classroom, names=pasted.names, restore=restore)
            _report_added(request, pasted)
            return redirect_to_cards(added)
    template = "classrooms/rosters/add_pupils.html"
    return render_page(request, template, title=_("Add pupils"), classroom=classroom, form=form)


def try_game(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = class_or_404(request, class_id)
    if classroom.archived_at:
        raise Http404
    form = class_forms.TryGameForm(posted(request))
    if form.is_valid():
        staff = staff_of(request)
        response = redirect("/play/")
        # As one, or a try from another tab could replace the pupil before the sign-in.
        with transaction.atomic():
            pupil = pupils.new_trial_pupil(staff=staff, classroom=classroom, **form.cleaned_data)
            sign_in(request, response, pupil)
        return response
    template = "classrooms/admin/try_game.html"
    return render_page(request, template, title=_("Try the game"), classroom=classroom, form=form)


def archive(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = class_or_404(request, class_id)
    refuse_substitutes(request, classroom)
    if request.method == "POST":
        classes.archive_class(classroom=classroom)
        return redirect("admin:class_page", classroom.pk)
    title = _("Archive %(class)s?") % {"class": classroom}
    return render_page(request, "classrooms/admin/archive.html", title=title, classroom=classroom)


@require_POST
def reopen(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = class_or_404(request, class_id)
    refuse_substitutes(request, classroom)
    try:
        classes.reopen_class(classroom=classroom)
    except ValidationError:
        taken = _("Another class has this name now. Rename this one under Settings first.")
        messages.error(request, taken)
    else:
        messages.success(request, _("The class is open again, and its cards work."))
    return redirect("admin:class_page", classroom.pk)
