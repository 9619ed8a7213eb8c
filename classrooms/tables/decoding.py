"""From bytes to text, with a helpful refusal for whatever isn't text."""

import codecs
import contextlib
import re

from django.utils.translation import gettext as _

from classrooms.tables.table import MAX_BYTES, FileError

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# Excel's "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)". The first wins a tie.
LEGACY_ENCODINGS = ("cp1252", "mac_roman", "cp850")
# What æ, ø, å, ä and ö turn into when one of those is read as another.
MISREAD = re.compile(
    r"\ufffd"
    r"|(?<=[A-Za-z])[^\x00-\x7fÀ-ÖØ-öø-ÿŠšŽžŒœ’´–—…·×÷²³½¼\xa0\xad](?=[A-Za-z])"
    r"|(?<=[a-z])[À-ÖØ-ÞŠŽŒ]|(?<=[BDFGHJSbdfghjs])š|(?<=tr)š|(?<![A-Za-z])[¯®™](?=[a-z])"
)
UTF8_LETTER = re.compile(rb"\xc3[\x84-\x86\x96\x98\xa4-\xa6\xa9\xb6\xb8]")
CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
SAMPLE = 2**16


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise FileError(_("The file is larger than 5 MB. Split it into smaller files."))


def empty_error() -> FileError:
    return FileError(_("The file is empty."))


def decode(data: bytes) -> str:
    """The file's text, with every kind of line end as a line feed."""
    _refuse_other_formats(data)
    text = _decode(data).replace("\ufeff", "").rstrip("\x1a\x00")
    _refuse_control_characters(text)
    if "Ã" in text:
        # UTF-8 that was once opened as Windows-1252 and saved again. Real text with an Ã
        # doesn't survive the way back, and stays as it is.
        with contextlib.suppress(UnicodeError):
            text = text.encode("cp1252").decode().replace("\ufeff", "")
    if not text.strip():
        raise empty_error()
    for line_end in ("\r\r\n", "\r\n", "\r", "\x0b", "\x0c", "\x85", "\u2028", "\u2029"):
        text = text.replace(line_end, "\n")
    _refuse_markup(text[:2000].lstrip().lower())
    return _without_fence(text)


def _without_fence(text: str) -> str:
    """Text copied from a chat may stand between two lines of ```."""
    if not text.lstrip().startswith("```"):
        return text
    return re.sub(r"(?m)^```\w*[ \t]*$", "", text)


def _refuse_control_characters(text: str) -> None:
    if not (first := CONTROL.search(text)):
        return
    if len(CONTROL.findall(text[:SAMPLE])) > len(text[:SAMPLE]) / 50:
        raise _not_text()
    raise FileError(
        _("Line %(line)d holds a control character. Remove it, or save the file as .xlsx or CSV.")
        % {"line": len(text[: first.end()].splitlines())}
    )


def _decode(data: bytes) -> str:
    encoding = next((name for mark, name in MARKS if data.startswith(mark)), None)
    encoding = encoding or _unmarked_utf16(data[:SAMPLE])
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if not encoding and CONTROL.search(data[:SAMPLE].decode("latin-1")):
            raise _not_text() from None
        if encoding or UTF8_LETTER.search(data):
            before = data[: error.start].decode(encoding or "utf-8", "replace")
            raise FileError(
                _(
                    "The file is cut off or mixes encodings at line %(line)d. "
                    "Save it again as CSV UTF-8 or as an Excel workbook (.xlsx)."
                )
                % {"line": len((before + ".").splitlines())}
            ) from None
    return data.decode(_legacy_encoding(data[:SAMPLE]), "replace")


def _legacy_encoding(sample: bytes) -> str:
    def doubt(encoding: str) -> tuple[int, bool, int]:
        text = sample.decode(encoding, "replace")
        nordic = sum(map(text.lower().count, "æøåäö"))
        return len(MISREAD.findall(text)), encoding != "cp1252", -nordic

    return min(LEGACY_ENCODINGS, key=doubt)


def _unmarked_utf16(sample: bytes) -> str | None:
    for encoding, high_bytes in (("utf-16-le", sample[1::2]), ("utf-16-be", sample[::2])):
        if high_bytes.count(0) > 0.7 * len(high_bytes):
            return encoding
    return None


def _not_text() -> FileError:
    return FileError(
        _("This is neither a text file nor an Excel workbook. Save it as .xlsx or CSV.")
    )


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
