from django.contrib import admin
from django.urls import include, path

from config import views
from leaderboard.export import export_results
from leaderboard.views import leaderboard
from questions.glossary import glossary

urlpatterns = [
    path("", include("classrooms.urls")),
    path("", include("game.urls")),
    path("leaderboard/", leaderboard, name="leaderboard"),
    path("glossary/", glossary, name="glossary"),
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
    path("admin/", include("leaderboard.admin.urls")),
    path("admin/", include("config.privacy.urls")),
    path("admin/", include("game.reports.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "config.errors.bad_request"
handler403 = "config.errors.forbidden"
handler404 = "config.errors.not_found"
handler500 = "config.errors.server_error"
