"""The code flow with a provider. Authlib does discovery, state, nonce, PKCE and the ID token."""

import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from classrooms.models import Provider
from classrooms.sign_in.providers.presets import PRESETS, Claims, id_claim_of, issuer_of
from classrooms.sign_in.providers.problems import Refused, SignInProblem
from classrooms.sign_in.providers.setup import secret_of

# A worker serves nobody while it waits, so the wait is short and is not soon repeated.
TIMEOUT_SECONDS = 3
RETRY_AFTER = timedelta(seconds=30)


def callback_url(request: HttpRequest) -> str:
    """The redirect URI, which is the same for every provider."""
    path = reverse("provider_callback")
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


def authorization_url(request: HttpRequest, provider: Provider, *, state: str) -> str:
    """The provider's URL to send the browser to. It asks each time, to find out if it is down."""
    extra = PRESETS[provider.kind].reauthentication if provider.shared_devices else {}
    with _client_for(provider) as client:
        # Unilogin wants the longest verifier there is, 128 characters.
        verifier = secrets.token_urlsafe(96)
        return client.authorize_redirect(
            request, callback_url(request), state=state, code_verifier=verifier, **extra
        ).url


def verified_claims(request: HttpRequest, provider: Provider, *, started_at: float) -> Claims:
    """Exchanges the callback's code for the person's verified claims, or raises Refused.

    `started_at` is when the browser was sent to the provider.
    """
    # Another provider's code must not be handed to this one (RFC 9207).
    if request.GET.get("iss", issuer_of(provider)) != issuer_of(provider):
        raise Refused(SignInProblem.FAILED, "the answer came from another issuer")
    with _client_for(provider) as client:
        token = client.authorize_access_token(request)
        claims = dict(token["userinfo"]) if "id_token" in token else {}
        subject = claims.get("sub")
        if not (isinstance(subject, str) and subject.isprintable() and 0 < len(subject) < 256):
            raise Refused(SignInProblem.FAILED, "no ID token with a subject")
        if provider.shared_devices:
            _refuse_old_session(claims, started_at)
        if id_claim_of(provider) not in claims and "userinfo_endpoint" in client.server_metadata:
            claims = {**client.userinfo(token=token), **claims}
    return claims


def _refuse_old_session(claims: Claims, started_at: float) -> None:
    """Raises Refused unless the person authenticated at the provider after `started_at`.

    A provider may ignore prompt=login, and anyone can take it out of the address.
    """
    if not claims.get("auth_time"):
        raise Refused(SignInProblem.FAILED, "devices are shared, and the ID token has no auth_time")
    # Each difference is taken on one clock, so the two clocks need not agree.
    if claims["iat"] - claims["auth_time"] > time.time() - started_at + 1:
        raise Refused(SignInProblem.NOT_ASKED, "the provider reused an earlier session")


@contextmanager
def _client_for(provider: Provider) -> Iterator[Any]:
    """A new client, so that rotated keys are never stale. Its errors become `Refused`."""
    # Imported here, as they cost every worker 15 MB, and most sites have no provider.
    import requests
    from authlib.common.errors import AuthlibBaseError
    from authlib.integrations.django_client import OAuth

    if provider.unreachable_at and abs(timezone.now() - provider.unreachable_at) < RETRY_AFTER:
        raise Refused(SignInProblem.DOWN, "unreachable a moment ago")
    if not (secret := secret_of(provider)):
        raise Refused(
            SignInProblem.FAILED, "the card key has changed: enter the client secret again"
        )
    preset, issuer = PRESETS[provider.kind], issuer_of(provider)
    try:
        yield OAuth().register(
            f"provider{provider.pk}",
            client_id=provider.client_id,
            client_secret=secret,
            issuer=issuer,
            server_metadata_url=f"{issuer.rstrip('/')}/.well-known/openid-configuration",
            client_kwargs={
                "scope": f"{preset.scope} {provider.extra_scopes}".strip(),
                "code_challenge_method": "S256",
                "token_endpoint_auth_method": preset.client_authentication,
                "default_timeout": TIMEOUT_SECONDS,
            },
        )
    except (requests.ConnectionError, requests.Timeout) as error:
        Provider.objects.filter(pk=provider.pk).update(unreachable_at=timezone.now())
        raise Refused(SignInProblem.DOWN, type(error).__name__) from error
    except requests.RequestException as error:
        status = getattr(error.response, "status_code", "")
        raise Refused(SignInProblem.DOWN, f"{type(error).__name__} {status}") from error
    except AuthlibBaseError as error:
        # The code may come from the address, and a description may name the person.
        code = re.sub(r"\W", "", str(error.error))[:40]
        claim = re.findall(r"'(iss|aud|azp|exp|iat|nonce)'", str(error.description))[:1]
        raise Refused(SignInProblem.FAILED, " ".join([code, *claim])) from error
