from django.db import models


class KeyFingerprint(models.Model):
    """A digest of a key, to tell whether a server has the database's key without revealing it."""

    name = models.CharField(max_length=32, primary_key=True)
    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.name
