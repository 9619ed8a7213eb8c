"""The words of class lists in Danish, Swedish and English schools, and of their systems."""

import re
import unicodedata

from classrooms.tables.columns import header_key, keys

# For each role, its headers. Where a file has several, the earliest here is read.
HEADERS = {
    "first": keys(
        "fornavn, fornavne, förnamn, first name, first names, given name, given names, forename,"
        "forenames, fnamn, fname, first"
    ),
    "preferred": keys(
        "tilltalsnamn, kaldenavn, preferred name, preferred first name, preferred forename,"
        "preferred given name, known as"
    ),
    "middle": keys("mellemnavn, mellemnavne, mellannamn, middle name, middle names, middle"),
    "last": keys(
        "efternavn, efternavne, efternamn, etternavn, last name, surname, family name,"
        "familienavn, familjenamn, enamn, lname, last"
    ),
    "suffix": keys("suffix, name suffix"),
    "name": keys(
        "navn på elev, namn på elev, name of pupil, name of student, fulde navn, fuldt navn,"
        "fullständigt namn, fullständiga namn, hela namnet, full name, navn, namn, name, navne,"
        "names, display name, visningsnavn, vist navn, visningsnamn, member name,"
        "for- og efternavn, fornavn og efternavn, för- och efternamn, förnamn och efternamn,"
        "first and last name, fornavn efternavn, förnamn efternamn, first name last name,"
        "efternavn fornavn, efternamn förnamn, last name first name, surname first name, elev,"
        "pupil, student, elever, pupils, students, barn, børn, child, children, deltager,"
        "deltagere, deltagare, participant, spiller, spelare, player, spillernavn, spelarnamn"
    ),
    "school": keys(
        "skole, skola, school, skolenavn, skolnamn, school name, skolenhet, institution,"
        "institutionsnavn, skole-id, skol-id, school id, school sis id, skolekode, skolkod,"
        "skolenhetskod, institutionsnummer, org sourced ids, skoleenhed"
    ),
    "class": keys(
        "klasse, klass, class, stamklasse, klassenavn, klassnamn, class name, klassebetegnelse,"
        "klassbeteckning, hovedgruppe, basgrupp, homeroom, form, klasse/hold, klass/grupp,"
        "hold, gruppe, grupp, group"
    ),
    "class_id": keys("klasse-id, klass-id, class id, class sourced id"),
    "grade": keys("klassetrin, trin, årgang, årskurs, åk, skolår, year, year group, grade"),
    "id": keys(
        "elev-id, pupil id, student id, sis id, sourced id, elevnr, elevnummer, student number,"
        "student no, pupil number, pupil no, studienummer, id, id-nr, id-nummer, id number,"
        "external id, unilogin, unilogin brugernavn, uni-id, bruger-id, användar-id, user id,"
        "eppn, edu person principal name"
    ),
    "role": keys(
        "rolle, roll, role, type, typ, brugertype, användartyp, user type, member type, profiltype,"
        "kategori, category, funktion, stilling, befattning, titel, title, org unit path, status,"
        "enrolment status, enrollment status, indskrivningsstatus, inskrivningsstatus"
    ),
    "teacher": keys("lærer, lärare, teacher, is teacher, staff, personale, personal"),
    "active": keys("aktiv, active, is active, enabled, enabled user, enrolled"),
}
_KNOWN = {key: (role, rank) for role, keys in HEADERS.items() for rank, key in enumerate(keys)}
# "Student surname" is a surname, and a likelier one than a plain "Surname" beside it.
_PUPILS_OWN = re.compile(r"^(?:elev(?:ens|ernes|ernas)?|students?|pupils?|childs?|barnets)")
ANY_NAME = re.compile("navn|namn|name")
# Columns by these names hold classes in some files and reading groups in others.
GROUPS = keys("hold, gruppe, grupp, group")
# A name column's header that is also what a role column says of each pupil.
PUPIL_WORDS = keys("elev, pupil, student, barn, child, deltager, deltagare, participant")
SURNAME_FIRST = keys(
    "efternavn fornavn, efternamn förnamn, last name first name, surname first name"
)
YES = keys("x, ja, j, yes, y, true, sand, sant, 1")
NO = keys("nej, n, no, false, falsk, falskt, 0")

_ADULT = (
    r"\w{0,20}l(?:æ|ä|ae)r(?:er|are)e?|teachers?|\w{0,20}p[æe]dagog(?:er)?|vikar(?:ie)?|substitute|staff"
    r"|personale?|medarbejdere?|medarbetare|ansat(?:te)?|anställda?|employees?|faculty|aide"
    r"|mentor(?:er)?|\w{0,20}leder|rektor|principal|admin(?:istrat[oö]r)?|\w{0,20}assist[ae]nt|owner|ejer"
    r"|ägare|forælder|forældre|förälder|föräldrar|vårdnadshavare|værge|parents?|guardians?"
    r"|kontaktperson|klassföreståndare|instructor|underviser|proctor|relative|pårørende|anhörig"
    r"|mor|far|mamma|pappa|mother|father"
)
ADULT = re.compile(rf"\b(?:{_ADULT})\b", re.IGNORECASE)
# "Karen Lund (lærer)", "Lærer: Karen Lund" and "Karen Lund - lærer".
ADULT_IN_NAME = re.compile(
    rf"\((?:{_ADULT})\)|^(?:{_ADULT})\s*:|^(?:\w{{0,20}}lærer|\w{{0,20}}lärare|teacher)\s"
    rf"|(?:\s[-–]|,)\s*(?:{_ADULT})$",
    re.IGNORECASE,
)
LEFT = keys(
    "inactive, inaktiv, not active, ikke aktiv, ej aktiv, left, leaver, withdrawn, udmeldt,"
    "udskrevet, fraflyttet, flyttet, udgået, utskriven, slutat, utflyttad, avflyttad, tobedeleted"
)
PRESENT = PUPIL_WORDS + keys(
    "elever, pupils, students, learner, member, medlem, active, aktiv, enrolled, current,"
    "indskrevet, indmeldt, inskriven, new, ny"
)
SUFFIX = re.compile(r"[JjSs]n?r\.?|II|III|IV")
_PARTICLES = keys("af, al, av, bin, da, de, del, den, der, di, dos, du, el, la, le, ten, van, von")

CLASS_NAME = re.compile(r"(?:\d{1,2}|\d{4})[.:\s-]{0,2}[^\W\d_]{1,2}\d?", re.IGNORECASE)
# A class, perhaps with the pupil's number in it: 7a, 7a 01, or 7a 01 (7a).
CLASS_AND_NUMBER = re.compile(rf"({CLASS_NAME.pattern})(?:,? \d+)?(?: \([^()]*\))?", re.IGNORECASE)
DEFAULT_SHEET = re.compile(r"(?:sheet|ark|blad|table|tabell?|side|page)\s*\d*", re.IGNORECASE)

_DAY, _MONTH = r"(?:0[1-9]|[12]\d|3[01])", r"(?:0[1-9]|1[0-2])"
# A Danish CPR number or a Swedish personnummer; the latter's day may have 60 added.
NATIONAL_ID = re.compile(
    rf"{_DAY}{_MONTH}\d\d[- ]?\d{{4}}"
    rf"|(?:19|20)?\d\d{_MONTH}(?:{_DAY}|[6-9]\d)[-+ ]?(?:\d{{4}}|T[F\d]\d\d)",
)

# Not through gettext: a reworded translation would give a template that can't be read back.
TEMPLATE_HEADERS = {
    "da": ["Fornavn", "Efternavn", "Klasse", "Elev-id"],
    "sv": ["Förnamn", "Efternamn", "Klass", "Elev-id"],
    "en": ["First name", "Last name", "Class", "Pupil id"],
}


def header_role(cell: str) -> tuple[str, int] | None:
    """The role of a column with this header, and the header's rank: the lowest is read."""
    key = header_key(cell)
    if key in _KNOWN:
        return _KNOWN[key]
    own = _PUPILS_OWN.match(key)
    plain = key[own.end() if own else 0 :]
    # The s of "Student surname" is no genitive.
    for stem in (plain, "s" + plain, plain.removeprefix("legal")):
        if stem in _KNOWN and (own or key.startswith("legal")):
            role, rank = _KNOWN[stem]
            return role, rank - 100 if own else rank + 100
    return None


def means_pupil(mark: str) -> bool:
    """Whether a role or status is that of a present pupil, or says nothing."""
    parts = [header_key(part) for part in re.split(r"[\s/,-]+", mark) if part]
    known = [part in PRESENT or not part.isalpha() for part in parts]
    # A path such as /Pupils/Blue goes on to name a group.
    return not parts or (any(known) if mark.startswith("/") else all(known))


def is_spelt_like_a_name(text: str) -> bool:
    return all(
        letter.isalpha() or letter in " -–.'’‘´`" or unicodedata.category(letter).startswith("M")
        for letter in text
    )


def is_capitalised(text: str) -> bool:
    return not any(word.islower() and word not in _PARTICLES for word in text.split())


def looks_like_a_name(text: str) -> bool:
    text = text[:100].replace(",", "")
    return len(text) > 1 and is_spelt_like_a_name(text) and is_capitalised(text)
