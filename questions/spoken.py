"""Fractions and signs as they are said, for reading aloud and for screen readers.

A voice reads whole numbers and decimals well from their digits, but takes 3/4 for a date. The
grammar of numbers differs too much between the languages for gettext, so each has a class here.
"""

from django.utils.translation import get_language, pgettext_lazy

SIGNS = {
    "+": pgettext_lazy("spoken sign", "plus"),
    "−": pgettext_lazy("spoken sign", "minus"),
    "×": pgettext_lazy("spoken sign", "times"),
    "÷": pgettext_lazy("spoken sign", "divided by"),
    "=": pgettext_lazy("spoken sign", "equals"),
    "<": pgettext_lazy("spoken sign", "is less than"),
    ">": pgettext_lazy("spoken sign", "is greater than"),
    "%": pgettext_lazy("spoken sign", "per cent"),
}


class English:
    units = (
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
        "fifteen sixteen seventeen eighteen nineteen"
    )
    tens = "twenty thirty forty fifty sixty seventy eighty ninety"
    # What one part is called, for the denominators from 2 to 19 and from 20 to 90.
    unit_parts = (
        "half third quarter fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
        "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"
    )
    tens_parts = "twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth"
    round_parts = {100: "hundredth", 1000: "thousandth"}
    halves, plural = "halves", "s"
    # What joins a mixed number's whole part to its fraction: after 1, and after more.
    after_wholes = ("and", "and")
    # For a denominator that has no name, or one that the ear can't tell from the numerator.
    over = "over"

    def number(self, n: int) -> str:
        """The number in words, or in digits from 100 on."""
        if n < 20:
            return self.units.split()[n]
        if n >= 100:
            return str(n)
        tens = self.tens.split()[n // 10 - 2]
        return self.compound(tens, self.number(n % 10)) if n % 10 else tens

    def compound(self, tens: str, unit: str) -> str:
        return f"{tens}-{unit}"

    def part(self, n: int) -> str:
        """The name of one of `n` equal parts, or empty if it has none in common use."""
        if not 2 <= n < 100:
            return self.round_parts.get(n, "")
        if n < 20:
            return self.unit_parts.split()[n - 2]
        return self.compound_part(n) if n % 10 else self.tens_parts.split()[n // 10 - 2]

    def compound_part(self, n: int) -> str:
        unit = {1: "first", 2: "second", 4: "fourth"}.get(n % 10) or self.part(n % 10)
        return self.compound(self.number(n - n % 10), unit)

    def bare(self, n: int) -> str:
        """The number as it is said with no noun after it."""
        return self.number(n)


class Danish(English):
    units = (
        "nul en to tre fire fem seks syv otte ni ti elleve tolv tretten fjorten femten seksten "
        "sytten atten nitten"
    )
    tens = "tyve tredive fyrre halvtreds tres halvfjerds firs halvfems"
    unit_parts = (
        "halv tredjedel fjerdedel femtedel sjettedel syvendedel ottendedel niendedel tiendedel "
        "ellevtedel tolvtedel trettendedel fjortendedel femtendedel sekstendedel syttendedel "
        "attendedel nittendedel"
    )
    tens_parts = (
        "tyvendedel tredivtedel fyrretyvendedel halvtredsindstyvendedel tresindstyvendedel "
        "halvfjerdsindstyvendedel firsindstyvendedel halvfemsindstyvendedel"
    )
    round_parts = {100: "hundrededel", 1000: "tusindedel"}
    halves, plural = "halve", "e"
    # Without "hele", 3 20/30 would sound like 23/30: "tre og tyve tredivtedele".
    after_wholes = ("hel og", "hele og")

    def compound(self, tens: str, unit: str) -> str:
        return f"{unit}og{tens}"

    def compound_part(self, n: int) -> str:
        return self.compound(self.part(n - n % 10), self.number(n % 10))


class Swedish(English):
    units = (
        "noll en två tre fyra fem sex sju åtta nio tio elva tolv tretton fjorton femton sexton "
        "sjutton arton nitton"
    )
    tens = "tjugo trettio fyrtio femtio sextio sjuttio åttio nittio"
    unit_parts = (
        "halv tredjedel fjärdedel femtedel sjättedel sjundedel åttondel niondel tiondel elftedel "
        "tolftedel trettondel fjortondel femtondel sextondel sjuttondel artondel nittondel"
    )
    tens_parts = (
        "tjugondel trettiondel fyrtiondel femtiondel sextiondel sjuttiondel åttiondel nittiondel"
    )
    round_parts = {100: "hundradel", 1000: "tusendel"}
    halves, plural = "halva", "ar"
    after_wholes = ("hel och", "hela och")
    over = "genom"

    def compound(self, tens: str, unit: str) -> str:
        return tens + unit

    def compound_part(self, n: int) -> str:
        # Usage is divided on the likes of 21 and 32, where "genom" is always right.
        return self.compound(self.number(n - n % 10), self.part(n % 10)) if n % 10 > 2 else ""

    def bare(self, n: int) -> str:
        word = self.number(n)
        return word[:-2] + "ett" if word.endswith("en") else word


_GRAMMARS = {"da": Danish(), "sv": Swedish(), "en": English()}


def _grammar() -> English:
    return _GRAMMARS.get(get_language() or "en", _GRAMMARS["en"])


def over(top: str, bottom: str) -> str:
    """A fraction said as "top over bottom", from two parts that are already in words."""
    return f"{top} {_grammar().over} {bottom}"


def wholes(count: int) -> str:
    """What is said before the fraction of a mixed number, such as "to hele og"."""
    grammar = _grammar()
    return f"{grammar.number(count)} {grammar.after_wholes[count != 1]}"


def fraction(numerator: int, denominator: int) -> str:
    """The fraction in words in the active language, such as "tre fjerdedele"."""
    grammar = _grammar()
    if not (part := grammar.part(denominator)):
        return over(grammar.bare(numerator), grammar.bare(denominator))
    if numerator != 1:
        part = grammar.halves if denominator == 2 else part + grammar.plural
    return f"{grammar.number(numerator)} {part}"
