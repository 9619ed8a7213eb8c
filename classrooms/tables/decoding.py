"""Decoding a file's bytes to text, with a helpful refusal for whatever isn't text."""

import codecs
import re

from django.utils.translation import gettext as _

from classrooms.tables.table import IMPORT_LIMITS, FileError, FileLimits

# With Excel's Macintosh and MS-DOS encodings among these, chardet misreads ordinary Windows
# lists. Those two are read when they are asked for.
DETECTED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# What æ, ø, å, ä and ö look like when they are read in the wrong encoding.
GARBLED = re.compile(
    r"(?<=[A-Za-z])[^\x00-\x7f\w‘’´–—…·×÷±°\xa0\xad\u0300-\u036f](?=[a-z])"
    r"|(?<=[a-z])[¾‘](?=[a-z])|(?<=[a-z])[À-ÖØ-ÞŠŽŒ]|Ã[\xa1-\xbf…†˜„–]"
)
CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")


class WrongEncoding(FileError):
    """The text can't be read as it stands. Naming its encoding may help."""


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def states_its_encoding(data: bytes) -> bool:
    return is_archive(data) or data.startswith(codecs.BOM_UTF8)


def check_size(size: int, limits: FileLimits = IMPORT_LIMITS) -> None:
    if size > limits.bytes:
        raise FileError(
            _("The file is larger than %(limit)d MB. Split it into smaller files.")
            % {"limit": limits.megabytes}
        )


def empty_error() -> FileError:
    return FileError(_("The file is empty."))


def with_encoding(data: bytes, encoding: str, limits: FileLimits = IMPORT_LIMITS) -> bytes:
    """The file as marked UTF-8 if a person has named its encoding, so that nothing is guessed."""
    if not encoding or is_archive(data):
        return data
    check_size(len(data), limits)
    _refuse_other_formats(data)
    return _text(data, encoding).encode("utf-8-sig", "replace")


def decode(data: bytes) -> str:
    """The file's text, with every kind of line end as a line feed."""
    # Not at the top: chardet would cost every worker and command its time and memory.
    import chardet

    _refuse_other_formats(data)
    found = chardet.detect(
        data, include_encodings=DETECTED, max_bytes=len(data) + 1, compat_names=False
    )
    if found["encoding"] is None:
        raise WrongEncoding(
            _("This is neither a text file nor an Excel workbook. Save it as .xlsx or CSV.")
        )
    text = _text(data, found["encoding"]).replace("\ufeff", "").rstrip("\x1a\x00")
    if control := CONTROL.search(text):
        raise FileError(
            _(
                "Line %(line)d holds a control character. "
                "Remove it, or save the file as .xlsx or CSV."
            )
            % {"line": _last_line(text[: control.start()])}
        )
    if found["encoding"] == "cp1252" and (garbled := GARBLED.search(text)):
        raise _garbled(text[: garbled.start()])
    if not text.strip():
        raise empty_error()
    for line_end in ("\r\r\n", "\r\n", "\r", "\x0b", "\x0c", "\x85", "\u2028", "\u2029"):
        text = text.replace(line_end, "\n")
    _refuse_markup(text[:2000].lstrip().lower())
    return _without_fence(text)


def _text(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise _garbled(data[: error.start].decode(encoding, "replace")) from None


def _last_line(text: str) -> int:
    return len((text + ".").splitlines())


def _garbled(up_to: str) -> WrongEncoding:
    return WrongEncoding(
        _(
            "Line %(line)d is cut off or has garbled letters. "
            "Name the file's encoding, or save it as CSV UTF-8 or .xlsx."
        )
        % {"line": _last_line(up_to)}
    )


def _without_fence(text: str) -> str:
    """The text without the lines of ``` that surround it when it is copied from a chat."""
    if not text.lstrip().startswith("```"):
        return text
    return re.sub(r"(?m)^```\w*[ \t]*$", "", text)


def _refuse_other_formats(data: bytes) -> None:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileError(
            _(
                "This is an old Office file (.xls), or one with a password. "
                "Open it and save it as .xlsx or CSV, without a password."
            )
        )
    if data[:1024].lstrip().startswith(b"%PDF"):
        raise FileError(
            _("A PDF can't be imported. Copy its text and paste it, or use an .xlsx or CSV file.")
        )
    if data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a")):
        raise FileError(_("A picture can't be imported. Paste the text, or use .xlsx or CSV."))


def _refuse_markup(start: str) -> None:
    if start.startswith("<") and re.search(r"<quiz[\s>]", start):
        raise FileError(_("Moodle XML can't be imported. Export the questions as GIFT instead."))
    # Many school systems' "Export to Excel" is a web page named .xls.
    if re.match(r'<(\?xml|!doctype|html|table|meta|head|body)|\{\\rtf|[\[{\s]+"[^"]*"\s*:', start):
        raise FileError(
            _(
                "This is a web page, XML, JSON or RTF. "
                "Open it, then copy and paste the table, or save it as .xlsx or CSV."
            )
        )
