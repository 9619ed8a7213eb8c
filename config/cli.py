"""The `matspil` program, which `python manage.py` also runs."""

import gc
import os
import sys
from importlib import import_module
from io import TextIOWrapper

import django
from django.core.management import call_command, execute_from_command_line

from config import __version__
from config.operations.demo.folder import forget_the_real_site

# Django's own commands that school IT runs. The site's prepare the database themselves.
NEED_DATABASE = {"createsuperuser"}
# These can take a core for minutes, and give way to the server that pupils play on.
HEAVY = {
    *("apply_retention", "backup", "check_scores", "erase_class", "erase_pupil", "erase_school"),
    *("export_pupil", "import_questions", "import_roster", "run_jobs", "simulate", "sync"),
}
# No more, or on a machine that other programs keep busy, pupils would wait for SQLite's write
# lock while its holder waits for the processor.
NICENESS = 5


def main() -> None:
    arguments = sys.argv[1:]
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        # Under cron's bare locale, printing Åse would fail after the work was done.
        if isinstance(stream, TextIOWrapper) and stream.encoding == "ascii":
            stream.reconfigure(encoding="utf-8")
    if arguments in (["--version"], ["version"]):
        print(f"MatSpil {__version__}")
        return
    if HEAVY.intersection(arguments[:1]):
        os.nice(max(NICENESS - os.nice(0), 0))
    if arguments[:1] == ["demo"]:
        forget_the_real_site()
    try:
        # Left to Django, a wrong setting would be reported as an unknown command.
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings"))
        if arguments == ["migrate"] or NEED_DATABASE.intersection(arguments[:1]):
            django.setup()
            call_command("prepare_database")
        execute_from_command_line(["matspil", *arguments])
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        if "--traceback" in arguments:
            raise
        sys.exit(f"matspil: {' '.join(str(error).split()) or type(error).__name__}")
    finally:
        # Or Python would end by walking all that it has loaded, for a tenth of a command's time.
        gc.freeze()
