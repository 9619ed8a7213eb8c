"""The server's half of refresh.js, which keeps a page's `#live` up to date.

`#live` carries the version of what it shows. The script asks for the page again with
`?seen=VERSION`, and gets 204 if nothing has changed, and otherwise `#live` alone.
"""

from hashlib import sha256


def version_of(*facts: object) -> str:
    """A short hash of the arguments, which changes when they do."""
    return sha256(repr(facts).encode()).hexdigest()[:16]
