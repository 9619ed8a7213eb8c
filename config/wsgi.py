import os

import django
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()
call_command("prepare_database")
call_command("collectstatic", interactive=False, verbosity=0)
# Workers are forked from here, and must not share a connection.
connections.close_all()
application = get_wsgi_application()
