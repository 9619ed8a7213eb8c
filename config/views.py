from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError, connection
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from config.operations.models import KeyFingerprint


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        # Matches no row and so writes nothing, but a read-only database refuses it.
        KeyFingerprint.objects.filter(name="").update(digest="")
    except DatabaseError:
        if not connection.in_atomic_block:
            # The next connection may find a server that takes writes.
            connection.close()
        return HttpResponse("database unavailable\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")


def security_txt(request: HttpRequest) -> HttpResponse:
    """Serves security.txt (RFC 9116), which says where to report a vulnerability."""
    if not settings.SECURITY_CONTACT:
        raise Http404
    expires = timezone.now() + timedelta(days=90)
    text = f"Contact: {settings.SECURITY_CONTACT}\nExpires: {expires:%Y-%m-%d}T00:00:00Z\n"
    return HttpResponse(text, content_type="text/plain; charset=utf-8")
