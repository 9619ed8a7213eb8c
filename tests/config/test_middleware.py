from ipaddress import ip_network

import pytest
from django.db import OperationalError, connection

from config.middleware import proxy_middleware


@pytest.mark.parametrize(
    ("peer", "forwarded", "client", "scheme"),
    [
        ("10.0.0.1", "192.0.2.7", "192.0.2.7", "https"),
        ("10.0.0.1", "198.51.100.1, 192.0.2.7", "192.0.2.7", "https"),
        ("10.0.0.1", "198.51.100.1, 192.0.2.7, 10.0.0.2", "192.0.2.7", "https"),
        ("::ffff:10.0.0.1", "192.0.2.7:5000", "192.0.2.7", "https"),
        ("10.0.0.1", "[2001:db8::1]:5000", "2001:db8::1", "https"),
        ("10.0.0.1", "192.0.2.7, unknown", "10.0.0.1", "https"),
        ("10.0.0.1", "", "10.0.0.1", "https"),
        ("192.0.2.7", "198.51.100.1", "192.0.2.7", "http"),
        ("127.0.0.1", "198.51.100.1", "127.0.0.1", "http"),
    ],
)
def test_only_a_trusted_proxy_is_believed(rf, settings, peer, forwarded, client, scheme):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]
    headers = {"X-Forwarded-For": forwarded, "X-Forwarded-Proto": "https"}
    request = rf.get("/", headers=headers, REMOTE_ADDR=peer)
    seen = proxy_middleware(lambda request: (request.META["REMOTE_ADDR"], request.scheme))
    assert seen(request) == (client, scheme)


def test_healthz_answers_under_any_host_and_without_https(client, db, settings):
    settings.SECURE_SSL_REDIRECT = True
    response = client.get("/healthz", headers={"Host": "10.0.0.5:8000"})
    assert (response.status_code, response.text) == (200, "ok\n")


def test_healthz_fails_with_the_database(client, db):
    def fail(*query):
        raise OperationalError

    with connection.execute_wrapper(fail):
        assert client.get("/healthz").status_code == 503
