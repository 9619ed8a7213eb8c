import gc
import os
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from config import data_folder
from config.server.preparation import prepare_once

# The status by which a worker tells gunicorn to stop rather than start another.
BOOT_ERROR = 3

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
if not prepare_once():
    sys.exit(BOOT_ERROR)
_django = get_wsgi_application()
data_folder.mark_as_served(settings.DATA_DIR)
# Import the views now, so that the first pupil doesn't wait for it.
get_resolver().url_patterns  # noqa: B018
_upkeep = import_module("config.operations.upkeep")
# What has been loaded stays for good, so the collector need not walk it again.
gc.freeze()


def application(environ: Any, start_response: Any) -> Iterable[bytes]:
    # Its thread can't start on import: with --preload, workers would be forked while it holds
    # locks and a database connection.
    _upkeep.start()
    return _django(environ, start_response)
