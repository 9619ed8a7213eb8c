from django.contrib import admin
from django.urls import include, path

from config import views
from leaderboard.export import export_results

urlpatterns = [
    path("", include("classrooms.urls")),
    path("healthz", views.healthz, name="healthz"),
    # Staff pages outside a ModelAdmin go here, under "admin/" and above the admin's catch-all.
    path("admin/", include("classrooms.admin.urls")),
    path("admin/", include("questions.admin.urls")),
    path("admin/", include("questions.files.urls")),
    path(
        "admin/classes/<int:class_id>/results.<slug:file_format>",
        export_results,
        name="export_results",
    ),
    path("admin/", admin.site.urls),
]
