from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from classrooms.admin.pages import posted, render_page, staff_of
from classrooms.models import Classroom
from classrooms.tables.writing import spreadsheet_response
from game.assignments.models import Assignment
from game.assignments.teacher_views import give_and_tell, of_current_class
from game.sets import files, homework
from game.sets.forms import GiveSetForm
from game.sets.models import ProblemSet


def set_or_404(request: HttpRequest, pk: int, classroom: Classroom | None = None) -> ProblemSet:
    """A set that the user may see, and that is of the class's school if one is given."""
    sets = ProblemSet.objects.visible_to(staff_of(request))
    return get_object_or_404(sets.filter(school=classroom.school_id) if classroom else sets, pk=pk)


@of_current_class
def give_set(request: HttpRequest, classroom: Classroom, problemset_id: int) -> HttpResponse:
    problem_set = set_or_404(request, problemset_id, classroom)
    assignment = Assignment(classroom=classroom)
    homework.copy_set_into(assignment, problem_set, twins=False)
    form = GiveSetForm(posted(request), user=staff_of(request), instance=assignment)
    if form.is_valid():
        homework.copy_set_into(assignment, problem_set, twins=form.cleaned_data["twins"])
        return redirect("admin:assignment_table", give_and_tell(request, form).pk)
    title = _("Give “%(name)s”") % {"name": problem_set}
    return render_page(request, "game/sets/give.html", title=title, classroom=classroom, form=form)


@require_safe
def download(request: HttpRequest, problemset_id: int, file_format: str) -> HttpResponse:
    problem_set = set_or_404(request, problemset_id)
    if file_format != "txt":
        rows = files.rows_of(problem_set.text)
        return spreadsheet_response(rows, name=problem_set.name, file_format=file_format)
    name = slugify(problem_set.name, allow_unicode=True) or "set"
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.txt")}
    return HttpResponse(f"{problem_set.text}\n", "text/plain; charset=utf-8", headers=headers)
