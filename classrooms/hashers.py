import hashlib

from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2idHasher(Argon2PasswordHasher):
    """OWASP's parameters. Django's heavier default keeps a worker from pupils for too long."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1


def digest(secret: str) -> str:
    """What is stored of a long random token, which needs no slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
