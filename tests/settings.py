"""The real settings, in a scratch folder and without the collected static files."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="matspil-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
# Tests must never reach a real site's data, whatever the shell has set.
for _name in [name for name in os.environ if name.startswith(("MATSPIL_", "DATABASE_URL"))]:
    del os.environ[_name]
os.environ["MATSPIL_DATA_DIR"] = _scratch
if _url := os.environ.get("TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = _url

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES, STATIC_ROOT, STORAGES  # noqa: E402

STATIC_ROOT.mkdir(exist_ok=True)
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
DATABASES["default"]["CONN_MAX_AGE"] = 0
if not _url:
    # A file, so that the threads of browser tests each get a connection of their own.
    DATABASES["default"]["TEST"] = {"NAME": f"{_scratch}/test.sqlite3"}
    # It is thrown away afterwards. The real sites of tests/servers.py do wait for the disk.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    # One connection serves every page here, and would otherwise parse most statements anew.
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 5000
# So that a job is finished when its page answers, however busy the machine is.
JOB_SECONDS_IN_REQUEST = 60
