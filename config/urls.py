from django.contrib import admin
from django.urls import include, path

from config import views

urlpatterns = [
    path("", include("classrooms.urls")),
    path("healthz", views.healthz, name="healthz"),
    # Staff pages outside a ModelAdmin go here, under "admin/" and above the admin's catch-all.
    path("admin/", include("classrooms.admin.urls")),
    path("admin/", include("questions.admin.urls")),
    path("admin/", admin.site.urls),
]
