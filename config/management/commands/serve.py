import os
import sys
from typing import Any

from django.core.management import CommandParser

from classrooms.commands import SiteCommand


class Command(SiteCommand):
    help = "Serves the site with gunicorn."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--bind", default="127.0.0.1:8000", metavar="HOST:PORT")
        parser.add_argument("--workers", type=int, default=2, metavar="N")

    def handle(self, *args: Any, bind: str, workers: int, **options: Any) -> None:
        flags = ["--bind", bind, "--workers", str(workers), "--preload"]
        flags += ["--worker-class", "gthread", "--threads", "2"]
        os.execv(sys.executable, [sys.executable, "-m", "gunicorn", *flags, "config.wsgi"])
