import json

from config import __version__
from tests.config.helpers import add_class


def test_names_are_printed_under_an_ascii_locale(site):
    add_class(site)
    bare = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = site.run("cards", "--school", "sample", "--class", "5A", "--json", **bare)
    assert "Åse Sample" in [card["name"] for card in json.loads(done.stdout)]


def test_the_version_is_matspils_own(site):
    assert site.run("--version").stdout == f"MatSpil {__version__}\n"
