import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from classrooms.models import Provider, Pupil, School
from classrooms.sign_in.providers.setup import save_provider
from tests.config.helpers import add_class
from tests.identity_provider import CLIENT_ID, CLIENT_SECRET
from tests.servers import wait_until


def add_provider(issuer):
    provider = Provider(
        name="Sample ID", kind="other", issuer=issuer, client_id=CLIENT_ID, id_claim="uniid"
    )
    save_provider(provider=provider, secret=CLIENT_SECRET, school_ids=[School.objects.get().pk])
    provider.uses.update(for_pupils=True)
    for pupil in Pupil.objects.all():
        Pupil.objects.filter(pk=pupil.pk).update(external_id=pupil.name.split()[0])


@pytest.mark.any_database
def test_the_only_worker_serves_on_while_sign_ins_wait_for_the_provider(site, service):
    add_class(site)
    with site.opened():
        add_provider(service.issuer)
    server, visits = site.serve(workers=1), []
    for username in ("Bo", "Cleo"):
        browser = requests.Session()
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', browser.get(server.url).text)[1]
        form = {"csrfmiddlewaretoken": token, "provider": 1}
        leaving = browser.post(f"{server.url}/sign-in/provider/", form).headers["Refresh"]
        visits.append((browser, service.sign_in(leaving.removeprefix("0; url="), username)))
    service.behave(hold=True)
    with ThreadPoolExecutor() as threads:
        waiting = [threads.submit(b.get, back, allow_redirects=False) for b, back in visits]
        wait_until(lambda: service.calls().count("/o/token/") == 2)
        assert server.request("/healthz").status == 200
        assert not any(visit.done() for visit in waiting)
        service.behave()
        assert [visit.result().headers["Location"] for visit in waiting] == ["/play/"] * 2
