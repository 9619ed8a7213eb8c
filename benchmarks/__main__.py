"""Runs the benchmarks: all of them, or those named. Options go to the benchmarks named."""

import ast
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

FOLDER = Path(__file__).resolve().parent


def main() -> int:
    headings = {
        file.stem: (ast.get_docstring(ast.parse(file.read_text())) or "").partition("\n")[0]
        for file in sorted(FOLDER.glob("[a-z]*.py"))
    }
    names = list(takewhile(lambda word: not word.startswith("-"), sys.argv[1:]))
    options = sys.argv[1 + len(names) :]
    if set(names) - set(headings) or (options and not names):
        print("usage: python -m benchmarks [NAME ... [OPTIONS]]\n")
        for name, heading in headings.items():
            print(f"  {name:12} {heading}")
        return 0 if options in (["-h"], ["--help"]) else 2
    failed = []
    for name in names or headings:
        print(f"\n== {name}: {headings[name]}", flush=True)
        command = [sys.executable, "-m", f"benchmarks.{name}", *options]
        if subprocess.run(command, cwd=FOLDER.parent).returncode:
            failed.append(name)
    print(f"\nMissed a target, or failed: {', '.join(failed)}" if failed else "\nAll targets hold.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
