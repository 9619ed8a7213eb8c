from contextlib import ExitStack

import pytest

from tests.servers import Site


@pytest.fixture
def new_site(tmp_path):
    """Makes real installations, each with an empty folder and database."""
    with ExitStack() as sites:
        yield lambda name, **options: sites.enter_context(Site(tmp_path / name, **options))


@pytest.fixture
def site(new_site):
    return new_site("site").skip_first_start()
