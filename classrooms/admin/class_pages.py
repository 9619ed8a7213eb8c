from django.http import HttpRequest, HttpResponse

from classrooms.admin.pages import class_or_404, render_page, staff_page


@staff_page
def class_page(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = class_or_404(request, class_id)
    return render_page(
        request,
        "classrooms/admin/class.html",
        title=classroom.name,
        classroom=classroom,
        pupils=classroom.pupils.active(),
    )
