"""The words of class lists in Danish, Swedish and English schools, and of their systems."""

import re

from classrooms.tables.columns import keys

# For each role, its headers. Where a file has several, the earliest here is read.
HEADERS = {
    "first": keys(
        "elevens fornavn, elevens förnamn, elev fornavn, elev förnamn, student first name,"
        "pupil first name, fornavn, fornavne, förnamn, first name, first names, given name,"
        "given names, forename, forenames, legal first name, tilltalsnamn, kaldenavn,"
        "preferred name, fnamn, fname, first"
    ),
    "middle": keys("mellemnavn, mellemnavne, mellannamn, middle name, middle names, middle"),
    "last": keys(
        "elevens efternavn, elevens efternamn, elev efternavn, elev efternamn, student last name,"
        "pupil last name, efternavn, efternavne, efternamn, last name, surname, family name,"
        "legal last name, legal surname, familienavn, familjenamn, enamn, lname, last"
    ),
    "name": keys(
        "elevnavn, elevens navn, elevnamn, elevens namn, student name, students name, pupil name,"
        "elevnavne, elevernes navne, elevernas namn, student names, pupil names, navn på elev,"
        "namn på elev, name of pupil, name of student, student full name, pupil full name,"
        "elevens fulde navn, elevens fullständiga namn,"
        "pupils name, barnets navn, barnets namn, fulde navn, fuldt navn, fullständigt namn,"
        "hela namnet, full name, navn, namn, name, navne, names, display name, visningsnavn,"
        "vist navn, visningsnamn, member name, for- og efternavn, fornavn og efternavn,"
        "för- och efternamn, förnamn och efternamn, first and last name, fornavn efternavn,"
        "förnamn efternamn, first name last name, efternavn fornavn, efternamn förnamn,"
        "last name first name, surname first name, elev, pupil, student, elever, pupils, students,"
        "barn, børn, child, children, deltager, deltagere, deltagare, participant, spiller,"
        "spelare, player, spillernavn, spelarnamn"
    ),
    "class": keys(
        "klasse, klass, class, stamklasse, klassenavn, klassnamn, class name, klassebetegnelse,"
        "klassbeteckning, hovedgruppe, basgrupp, homeroom, form, klasse/hold, klass/grupp,"
        "hold, gruppe, grupp, group"
    ),
    "grade": keys("klassetrin, trin, årgang, årskurs, åk, skolår, year, year group, grade"),
    "id": keys(
        "elev-id, pupil id, student id, sis id, sourced id, elevnr, elevnummer, student number,"
        "student no, pupil number, pupil no, studienummer, id, id-nr, id-nummer, id number,"
        "external id, unilogin, unilogin brugernavn, uni-id, bruger-id, användar-id, user id"
    ),
    "role": keys(
        "rolle, roll, role, type, typ, brugertype, användartyp, user type, member type, profiltype,"
        "kategori, category, funktion, stilling, befattning, titel, title, org unit path, status"
    ),
    "teacher": keys("lærer, lärare, teacher, is teacher, staff, personale, personal"),
}
# Columns by these names hold classes in some files and reading groups in others.
GROUPS = keys("hold, gruppe, grupp, group")
# A name column's header that is also what a role column says of each pupil.
PUPIL_WORDS = keys("elev, pupil, student, barn, child, deltager, deltagare, participant")
SURNAME_FIRST = keys(
    "efternavn fornavn, efternamn förnamn, last name first name, surname first name"
)
YES = keys("x, ja, j, yes, y, true, sand, sant, 1")

_ADULT = (
    r"\w{0,20}l(?:æ|ä|ae)r(?:er|are)e?|teachers?|\w{0,20}p[æe]dagog(?:er)?|vikar(?:ie)?|substitute|staff"
    r"|personale?|medarbejdere?|medarbetare|ansat(?:te)?|anställda?|employees?|faculty|aide"
    r"|mentor(?:er)?|\w{0,20}leder|rektor|principal|admin(?:istrat[oö]r)?|\w{0,20}assist[ae]nt|owner|ejer"
    r"|ägare|forælder|forældre|förälder|föräldrar|vårdnadshavare|værge|parents?|guardians?"
    r"|kontaktperson|klassföreståndare|instructor|underviser"
)
ADULT = re.compile(rf"\b(?:{_ADULT})\b", re.IGNORECASE)
# "Karen Lund (lærer)", "Lærer: Karen Lund" and "Karen Lund - lærer".
ADULT_IN_NAME = re.compile(
    rf"\((?:{_ADULT})\)|^(?:{_ADULT})\s*:|^(?:\w{{0,20}}lærer|\w{{0,20}}lärare|teacher)\s"
    rf"|(?:\s[-–]|,)\s*(?:{_ADULT})$",
    re.IGNORECASE,
)
LEFT = re.compile(r"inactive|inaktiv|udmeldt|udskrevet|utskriven|slutat|tobedeleted", re.IGNORECASE)

CLASS_NAME = re.compile(r"(?:\d{1,2}|\d{4})[.:\s-]{0,2}[^\W\d_]{1,2}\d?", re.IGNORECASE)
# Titles and totals, which look like names in a list that has no header.
HEADING = re.compile(
    r"\b(?:(?:klasse?|elev|navne|namn|hold|gruppe?|deltager|deltagar|kontakt)?list[ae]"
    r"|(?:class|pupil|student|name)\s?list|list of|roster|elever(?:ne|na)?"
    r"|pupils|students|\w{0,20}skolen?|\w{0,20}skolan|school|skoleår|läsår|\w{0,20}termin(?:en)?|oversigt|översikt"
    r"|rapport|report|e[kx]s?port\w{0,20}|udskrevet|udskrift|utskrift|utskriven|printed|generated"
    r"|i alt|total|totalt|antal|summa)\b"
    r"|^(?:klasse|klass|class|hold|grupp|gruppe|group|year|grade|åk|årskurs|side|sida|page)\b"
    r"(?:\W*\d|\s*:|$)|^\d+\.?\s*klasse?\b|:(?:\s|$)|^#|\b20\d\d[/–-](?:20)?\d\d\b",
    re.IGNORECASE,
)
# A line made of these words and class names alone is a heading too.
HEADING_WORDS = set(
    keys(
        "navn, navne, namn, name, names, elev, elevens, elevernes, elevernas, pupil, student, full,"
        "fulde, fullständiga, på, i, for, för, of, in, the, piger, drenge, flickor, pojkar, girls,"
        "boys, matematik, matte, maths, math, mathematics"
    )
)
# The rows that a mark book has under its header or at its foot.
TOTALS = keys(
    "total, totalt, i alt, sum, summa, antal, gennemsnit, medel, class average, date, points"
)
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
