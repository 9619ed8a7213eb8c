"""Runs `prepare_site` in a process of its own, so that the server keeps nothing that it loads."""

import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

# Workers inherit this. One that restarts while the database is down must not fail to boot.
PREPARED = "_MATSPIL_PREPARED"


def with_this_code(environment: Mapping[str, str]) -> dict[str, str]:
    """The environment for a child Python that must find this package, from any folder."""
    root = Path(__file__).resolve().parents[2]
    if not (root / "manage.py").exists():
        return dict(environment)
    paths = [str(root), environment.get("PYTHONPATH")]
    return {**environment, "PYTHONPATH": os.pathsep.join(filter(None, paths))}


def prepare_once() -> bool:
    if PREPARED not in os.environ:
        command = [sys.executable, "-P", "-m", "config", "prepare_site"]
        if subprocess.run(command, env=with_this_code(os.environ)).returncode:
            return False
        os.environ[PREPARED] = "1"
    return True
