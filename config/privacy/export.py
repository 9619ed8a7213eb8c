"""Everything held about one pupil, found by following foreign keys so that no table is missed."""

import json
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model
from django.utils import timezone

from classrooms.models import Pupil

FORMAT = 1
# Credentials, which say nothing about the pupil.
WITHHELD = {"code_seed", "code_digest", "token_digest"}


def _rows(model: type[Model], **where: Any) -> list[dict[str, Any]]:
    names = [field.attname for field in model._meta.fields if field.attname not in WITHHELD]
    return list(model._base_manager.filter(**where).order_by("pk").values(*names))


def export_pupil(pupil: Pupil) -> str:
    """As JSON, with one entry under "records" for each table."""
    records: dict[str, list[dict[str, Any]]] = {}
    relations: list[Any] = list(Pupil._meta.get_fields(include_hidden=True))
    for relation in relations:
        if relation.auto_created and not relation.concrete:
            rows = _rows(relation.related_model, **{relation.field.name: pupil})
            records.setdefault(relation.related_model._meta.label_lower, []).extend(rows)
    export = {
        "format": FORMAT,
        "exported_at": timezone.now(),
        "school": pupil.classroom.school.name,
        "class": pupil.classroom.name,
        "pupil": _rows(Pupil, pk=pupil.pk)[0],
        "records": dict(sorted(records.items())),
    }
    return json.dumps(export, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)
