from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "classrooms.admin_site.SchoolAdminSite"
