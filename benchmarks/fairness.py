"""The game's fairness targets, with simulated pupils."""

import sys
import tempfile
from pathlib import Path

from tests.servers import Site

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        done = Site(Path(folder) / "data", cluster_url="").run(
            "simulate", *sys.argv[1:], check=False
        )
    print(done.stdout + done.stderr)
    sys.exit(done.returncode)
