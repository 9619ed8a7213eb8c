"""A school on real gunicorn, on the database that the suite runs on."""

from contextlib import ExitStack

import pytest

from tests.load.school import School
from tests.postgres import Cluster, programs
from tests.servers import CLUSTER_URL, Site


@pytest.fixture(scope="package")
def served_school(tmp_path_factory):
    with ExitStack() as stack:
        # A cluster of its own where there can be one, as a test takes it down.
        cluster = stack.enter_context(Cluster(fsync=False)) if CLUSTER_URL and programs() else None
        folder = tmp_path_factory.mktemp("load") / "data"
        site = stack.enter_context(
            Site(folder, cluster_url=cluster.url if cluster else CLUSTER_URL)
        )
        yield School(site.skip_first_start(), cluster)


@pytest.fixture(scope="module")
def school(served_school):
    """Whatever a file's tests do to it, every score must add up afterwards."""
    yield served_school
    assert served_school.site.call("check_scores").startswith("Every score adds up.")
