from django.urls import path

from questions.files import pages

urlpatterns = [
    path(
        "schools/<int:school_id>/import-questions/", pages.import_questions, name="import_questions"
    ),
    path(
        "schools/<int:school_id>/questions.<slug:file_format>",
        pages.export_questions,
        name="export_questions",
    ),
    path(
        "templates/questions.<slug:file_format>", pages.question_template, name="question_template"
    ),
]
