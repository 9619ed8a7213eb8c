"""Brings the catalogues up to date and compiles them. With --check, only says what is wrong.

The compiled catalogues are committed, so that neither a clone nor a build needs gettext's programs.
"""

import ast
import gettext
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ["classrooms", "config", "game", "leaderboard", "questions"]
LANGUAGES = ["da", "sv"]
_FUNCTION = r"_|(n?)(p?)gettext(?:_lazy|_noop)?"
_STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_CALL = re.compile(rf"(?<!\w)({_FUNCTION})\(((?:{_STRING}(?:, )?)+)")
_PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%[sd%]|\{\w*\}")

# The context, and the text or its singular and plural.
Key = tuple[str | None, str | tuple[str, ...]]


def _calls(file: Path) -> Iterator[tuple[str, list[str]]]:
    source = file.read_text(encoding="utf-8")
    if file.suffix != ".py":
        for call in _CALL.finditer(templatize(source)):
            yield call[1], [ast.literal_eval(text) for text in re.findall(_STRING, call[4])]
        return
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call):
            texts = [arg.value for arg in node.args if isinstance(arg, ast.Constant)]
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
            yield name, [text for text in texts if isinstance(text, str)]


def used_messages(root: Path) -> dict[Key, list[str]]:
    """Each message, with the files that use it."""
    files = [file for package in PACKAGES for file in sorted((root / package).rglob("*.py"))]
    files += sorted((root / "templates").rglob("*.*"))
    found: dict[Key, list[str]] = {}
    for file in files:
        for name, texts in _calls(file):
            if texts and (function := re.fullmatch(_FUNCTION, name)):
                context = texts.pop(0) if function[2] else None
                key = (context, tuple(texts[:2]) if function[1] else texts[0])
                found.setdefault(key, []).append(file.relative_to(root).as_posix())
    return found


def _by_key(catalogue: Catalog) -> dict[Key, Message]:
    return {
        (entry.context, entry.id if isinstance(entry.id, str) else tuple(entry.id)): entry
        for entry in catalogue
        if entry.id
    }


def _forms(text: object) -> list[str]:
    return [str(form) for form in text] if isinstance(text, tuple | list) else [str(text or "")]


def _compiled(catalogue: Catalog) -> bytes:
    write_mo(buffer := io.BytesIO(), catalogue)
    return buffer.getvalue()


def _contents(compiled: bytes) -> dict[object, str]:
    entries = vars(gettext.GNUTranslations(io.BytesIO(compiled)))["_catalog"]
    return {key: text for key, text in entries.items() if key}


def problems(po: Path, used: dict[Key, list[str]]) -> Iterator[str]:
    catalogue = read_po(io.BytesIO(po.read_bytes()))
    entries = _by_key(catalogue)
    yield from (f"stale: {key[1]!r}" for key in entries if key not in used)
    for key in used:
        entry = entries.get(key)
        if entry is None or not all(_forms(entry.string)):
            yield f"missing: {key[1]!r}"
        elif entry.fuzzy:
            yield f"fuzzy: {key[1]!r}"
        elif any(
            set(_PLACEHOLDER.findall(english)) != set(_PLACEHOLDER.findall(translated))
            for english, translated in zip(_forms(entry.id), _forms(entry.string), strict=True)
        ):
            yield f"other placeholders: {key[1]!r}"
    mo = po.with_suffix(".mo")
    if not mo.exists() or _contents(mo.read_bytes()) != _contents(_compiled(catalogue)):
        yield "not compiled: run `make translations`"


def update(po: Path, language: str, used: dict[Key, list[str]]) -> None:
    old = _by_key(read_po(io.BytesIO(po.read_bytes()))) if po.exists() else {}
    catalogue = Catalog(locale=language, fuzzy=False)
    for (context, text), files in used.items():
        known = old.get((context, text)) or Message(text)
        places = [(file, 0) for file in dict.fromkeys(files)]
        catalogue.add(text, known.string, places, known.flags, context=context)
    write_po(body := io.BytesIO(), catalogue, width=0, omit_header=True, include_lineno=False)
    # Babel's own header has dates and blanks for people's names, which would only make noise.
    header = (
        f'msgid ""\nmsgstr ""\n"Language: {language}\\n"\n'
        '"Content-Type: text/plain; charset=UTF-8\\n"\n'
        '"POT-Creation-Date: 2026-01-01 00:00+0000\\n"\n'
        '"Plural-Forms: nplurals=2; plural=(n != 1);\\n"\n\n'
    )
    po.parent.mkdir(parents=True, exist_ok=True)
    po.write_bytes(header.encode() + body.getvalue().rstrip() + b"\n")
    po.with_suffix(".mo").write_bytes(_compiled(read_po(io.BytesIO(po.read_bytes()))))


def main() -> int:
    used, found = used_messages(ROOT), []
    for language in LANGUAGES:
        po = ROOT / "config" / "locale" / language / "LC_MESSAGES" / "django.po"
        if "--check" not in sys.argv:
            update(po, language, used)
        found += [f"{language}: {problem}" for problem in problems(po, used)]
    print("\n".join(found) or f"{len(used)} messages are translated into every language.")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
