from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2idHasher(Argon2PasswordHasher):
    """OWASP's parameters. Django's heavier default keeps a worker from pupils for too long."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
