"""HTML, MathML and TeX as plain text. Only what is known to keep its meaning is accepted."""

import html
import re
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, TreeBuilder

from django.utils.translation import gettext as _

from classrooms.tables.table import BadRow, shortened, trusted
from questions.files.drafts import needs_media
from questions.files.flattening import flattened, unknown_markup

LONGEST = 5000
DEEPEST = 50
MEDIA = re.compile(
    r"<(?:img|svg|video|audio|iframe|object|embed)\b|@@PLUGINFILE@@|!\[[^\[\]]*\]\(|\[sound:"
    r"|\w\.(?:mp[34]|m4[av]|wav|og[gva]|aac|flac|webm|mov|avi|wmv|png|jpe?g|gif)\b"
    r"|youtube\.com|youtu\.be|vimeo\.com|soundcloud\.com|spotify\.com",
    re.IGNORECASE,
)
# MathType stores MathML with other signs, so that editors leave it alone.
MATHTYPE = re.compile("«math[^«]*(?:«(?!/?math)[^«]*)*«/math»")
MATHTYPE_SIGNS = str.maketrans("«»¨§`", "<>\"&'")
MLANG = re.compile(r"\{mlang\s+([\w,-]+)\}([^{]*(?:\{(?!mlang)[^{]*)*)\{mlang\}")
UNSEEN = re.compile(
    r"<!--.*?(?:-->|$)|<(script|style|annotation)\b.*?(?:</\1[^>]*>|$)", re.I | re.S
)
TEX = re.compile(
    r"\\\(((?:(?!\\\().)+?)\\\)|\\\[((?:(?!\\\[).)+?)\\\]|\$\$([^$]+)\$\$|<latex>([^<]+)</latex>"
    r"|\[tex\]([^\[]+)\[/tex\]|(\\[dt]?frac *\{[^{}]*\} *\{[^{}]*\})"
    # Between single dollar signs, but not as in "$5 or $6".
    r"|\$(?=[^$]*[\\^/=+]|[^$\s]+\$)(?!\s)([^$]+)(?<!\s)\$(?!\d)",
    re.DOTALL,
)
# Macros can grow without end, and latex2mathml takes two digits here where TeX takes one.
UNSAFE_TEX = re.compile(r"\\(?:def|let|(?:re)?new|Declare)|(?:\\sqrt|frac *\{[^{}]*\}) *\d\d")
LEFT_OVER = re.compile(r"\\[a-zA-Z]{2,}|\\[()\[\]]|\$\$|«/?m[a-z]+»|\{mlang|\[/?tex\]")
# The signs in "a<b and b>c" and in "R&D" are text.
_ATTRIBUTE = r"""\s+[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+)"""
NOT_MARKUP = re.compile(rf"<(?!/?[a-zA-Z][\w:-]*(?:{_ATTRIBUTE})*\s*/?>)|&(?!#?\w{{1,30}};)")
# Tags that HTML lets stand without their other half.
LOOSE = {"p", "div", "li", "br"}


def plain_text(text: str, language: str = "", *, is_html: bool = True) -> str:
    """What the text shows, in `language` if it has several. Raises BadRow if that is unsure."""
    if MEDIA.search(text):
        raise needs_media()
    # One that is too long is refused later, for its length.
    if len(text) > LONGEST or not re.search(r"[<&\\$«{\[]", text):
        return text
    text = text if is_html else html.escape(text)
    text = MATHTYPE.sub(lambda match: match[0].translate(MATHTYPE_SIGNS), text)
    text = MLANG.sub(r'<lang lang="\1">\2</lang>', text)
    text = TEX.sub(_as_mathml, UNSEEN.sub(_unseen, text))
    if left_over := LEFT_OVER.search(text):
        raise unknown_markup(left_over[0])
    root = _Tree().parse(NOT_MARKUP.sub(lambda match: html.escape(match[0]), text))
    _keep_one_language(root, language)
    return flattened(root)


def protected(text: str) -> str:
    """Text that `plain_text` turns back into exactly this text."""
    try:
        if plain_text(trusted(text)) == text:
            return text
    except BadRow:
        pass
    return re.sub(r"[<>&\\$@!.:«{\[Ã\ufffd]", lambda match: f"&#{ord(match[0])};", text)


def _unseen(match: re.Match[str]) -> str:
    if not match[0].endswith(">"):
        raise unknown_markup(match[0])
    return ""


def _as_mathml(match: re.Match[str]) -> str:
    # Not at the top: its table of symbols would cost every worker a megabyte.
    from latex2mathml.converter import convert

    tex = html.unescape(next(filter(None, match.groups())))
    if UNSAFE_TEX.search(tex) or tex.count("{") != tex.count("}"):
        raise unknown_markup(tex)
    try:
        # To TeX, a bare % would make the rest a comment.
        return convert(re.sub(r"(?<!\\)%", r"\\%", tex))
    except Exception:  # The library's errors have no common base.
        raise unknown_markup(tex) from None


class _Tree(HTMLParser):
    """Builds elements from HTML whose tags are balanced."""

    def parse(self, text: str) -> Element:
        self.builder = TreeBuilder()
        self.open: list[str] = []
        self.feed(f"<whole.text>{text}</whole.text>")
        return self.builder.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if len(self.open) > DEEPEST:
            raise unknown_markup(f"<{tag}>")
        self.builder.start(tag, {name: value or "" for name, value in attrs})
        self.open.append(tag)
        if tag == "br":
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        while tag in self.open and self.open[-1] in LOOSE - {tag}:
            self.builder.end(self.open.pop())
        if self.open[-1] == tag:
            self.builder.end(self.open.pop())
        elif tag not in LOOSE:
            raise unknown_markup(f"<{self.open[-1]}>" if tag in self.open else f"</{tag}>")

    def handle_data(self, data: str) -> None:
        self.builder.data(data)


def _keep_one_language(root: Element, language: str) -> None:
    """Empties the versions that Moodle's multi-language filters would hide."""
    versions = {
        element: {
            code[:2] for code in element.get("lang", "").lower().replace("other", "*").split(",")
        }
        for element in root.iter()
        if element.tag == "lang" or "multilang" in element.get("class", "").split()
    }
    offered = set().union(*versions.values())
    wanted = {language} & offered or {"*"} & offered or offered
    if len(wanted) > 1:
        raise BadRow(
            _("The text is in the languages %(languages)s, but not in the one being imported.")
            % {"languages": shortened(", ".join(sorted(offered)))}
        )
    for element, languages in versions.items():
        if not languages & wanted:
            element.text, element[:] = "", []
