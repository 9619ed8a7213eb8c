"""Spotting rows of a class list that were read as pupils but may be something else.

No list of titles, labels and footers is ever complete, so these are general signs: what a name
holds, and how a row differs from the others.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise, takewhile
from statistics import fmean

from django.utils.translation import gettext as _

from classrooms.names import name_key
from classrooms.rosters import vocabulary as words
from classrooms.rosters.entries import NUMBERING, RosterEntry, unnumbered
from classrooms.tables.columns import Layout, header_key
from classrooms.tables.decoding import GARBLED
from classrooms.tables.table import Row, Table, shortened

# The most rows that count as the head or the foot of a list.
EDGE, TITLE_ROWS = 5, 3
LARGEST_CLASS = 35
# A column with more different values than this holds no roles or statuses.
MOST_MARKS = 20
MARK = re.compile(r"\d{1,3}(?:[.,]\d+)?")
TWO_NAMES = re.compile(r"[^\d,]+,(?! ?[JjSs]n?r\b)[^\d,]+")
TWO_FULL_NAMES = re.compile(r"[^\d\s,]+(?: [^\s,]+)+, ?[^\d\s,]+(?: [^\s,]+)+")


def with_doubts(
    read: list[tuple[Row, RosterEntry]], table: Table, layout: Layout
) -> list[RosterEntry]:
    """The entries of one list, each with the first reason there is to doubt it."""
    doubts: dict[int, str] = {}
    rows, entries = [row for row, _entry in read], [entry for _row, entry in read]
    for indexes, reason in _differences(rows, entries, table, layout) if read else ():
        doubts = dict.fromkeys(indexes, reason) | doubts
    found = [
        entry.doubt or _by_itself(row, entry, layout) or doubts.get(at, layout.doubt)
        for at, (row, entry) in enumerate(read)
    ]
    if read and not layout.header_line:
        for at, reason in _near_the_titles(rows, entries, found, table).items():
            found[at] = found[at] or reason
    return [
        replace(e, doubt=doubt) if doubt else e for e, doubt in zip(entries, found, strict=True)
    ]


def _near_the_titles(
    rows: list[Row], entries: list[RosterEntry], doubts: list[str], table: Table
) -> dict[int, str]:
    """Why each of the first rows may be a title, such as a school that is named after a person."""
    names = [entry.name for entry in entries[:30]]
    lines = {row.line: row for row in table.rows}

    def ends_the_titles(end: int) -> bool:
        # A heading or an empty line follows. An empty line between all the names says nothing.
        gaps = [b.line > a.line + 1 for a, b in pairwise(rows[end - 1 : 2 * end + 1])]
        is_parted = gaps[0] and not any(gaps[1:]) and _is_bare(rows[end - 1], names[end - 1])
        is_above_a_heading = any(rows[end - 1].line < line < rows[end].line for line in lines)
        spoils_the_order = _in_order(names[end:], 5) and not _in_order(names[end - 1 :], 5)
        is_last_odd_row = bool(doubts[end - 1]) and not doubts[end]
        return is_parted or is_above_a_heading or spoils_the_order or is_last_odd_row

    end = next(filter(ends_the_titles, range(min(TITLE_ROWS, len(rows) - 2), 0, -1)), 0)
    reasons = dict.fromkeys(range(end), _("It stands among the titles above the list."))
    # Only an empty line, a colon, or the list's order or form shows where the titles stop.
    above = lines.get(rows[end].line - 1)
    is_joined = above and ":" not in "".join(above.cells) and _is_bare(rows[end], names[end])
    if is_joined and not _in_order(names[end:], 3):
        reasons[end] = _("It stands right under a title. Is it a pupil, or the school's name?")
    return reasons


def _is_bare(row: Row, name: str) -> bool:
    """Whether the row holds the name as it is said, with no number, class or other cell."""
    return [cell.split() for cell in row.filled] == [name.split()]


def _in_order(names: list[str], at_least: int) -> bool:
    # The alphabets differ after z.
    initials = ([min(name_key(name).split()[at][0], "{") for name in names] for at in (0, -1))
    return len(names) >= at_least and any(letters == sorted(letters) for letters in initials)


def _by_itself(row: Row, entry: RosterEntry, layout: Layout) -> str:
    name = unnumbered(entry.name)
    if re.search(r"[\d:]", name):
        return _("The name holds digits or a colon.")
    if not words.is_spelt_like_a_name(name) or GARBLED.search(name):
        return _("The name holds a sign that names don't usually have.")
    for column in layout.columns("role"):
        if not words.means_pupil(row.cell(column)):
            unknown = _("“%(text)s” is not a role or status that MatSpil knows. Is this a pupil?")
            return unknown % {"text": shortened(row.cell(column))}
    return ""


def _differences(
    rows: list[Row], entries: list[RosterEntry], table: Table, layout: Layout
) -> Iterator[tuple[list[int], str]]:
    """Each way in which some rows differ from the rest, with the indexes of those rows."""
    names = [entry.name for entry in entries]
    column = layout.column("name")
    typed = [row.cell(column)[:200] for row in rows]
    numbered = [bool(NUMBERING.match(text)) for text in typed]
    surname_first = ["," in text for text in typed]
    lengths = [len(name.split()) for name in names]
    longest = sorted(lengths)[len(lengths) // 2] + 3

    two = [at for at, text in enumerate(typed) if TWO_FULL_NAMES.fullmatch(text)]
    # "Anna, Bo" is Bo Anna only where the list has a habit of putting the surname first.
    if sum(surname_first) == 1 and not layout.header_line:
        two = [at for at, text in enumerate(typed) if TWO_NAMES.fullmatch(text)]
    if 2 * (sum(surname_first) - len(two)) < len(typed) - len(two) or len(two) == len(typed):
        yield two, _("It was read as one pupil, with the surname first. Is it two?")
    for unused in range(max(len(row.cells) for row in rows)):
        if unused not in layout.roles and (marked := _marked_as_others(rows, unused)):
            reason = _("The column “%(column)s” isn't used, but says that this may be no pupil.")
            yield marked, reason % {"column": layout.title(table, unused)}
        if unused not in layout.roles and (
            merged := _from_two_schools(rows, entries, unused, layout)
        ):
            reason = _("The column “%(column)s” isn't used, but may name different schools.")
            yield merged, reason % {"column": layout.title(table, unused)}
    yield _sums_up_the_marks(rows, layout), _("Its numbers look like a maximum or an average.")
    yield _with_cells_missing(rows, table, layout), _("The row lacks cells that the others have.")
    unlike = _("It doesn't look like the other names on the list.")
    for usual in (
        [length > 1 for length in lengths],
        [length <= longest for length in lengths],
        [words.is_capitalised(name) for name in names],
        [not name.isupper() for name in names],
    ):
        yield _exceptions(usual) + _at_the_ends(usual), unlike
    yield _at_the_ends(numbered) + _at_the_ends(surname_first), unlike
    blocks = [0, *accumulate(below.line > above.line + 1 for above, below in pairwise(rows))]
    # In a table or a numbered list an empty line says little, and so it does among a few names.
    apart = [at for at in _at_the_ends(blocks) if _is_bare(rows[at], names[at]) and len(rows) > 3]
    yield apart, _("It stands apart, above or below the list.")


def _marked_as_others(rows: list[Row], column: int) -> list[int]:
    """The indexes of rows marked Guardian or Left, in a column where others say Pupil or Active."""
    marks = {row.cell(column) for row in rows}
    if len(marks) > MOST_MARKS or not any(header_key(mark) in words.PRESENT for mark in marks):
        return []
    others = {m for m in marks if header_key(m) in words.LEFT or words.ADULT.fullmatch(m)}
    return [at for at, row in enumerate(rows) if row.cell(column) in others]


def _from_two_schools(
    rows: list[Row], entries: list[RosterEntry], column: int, layout: Layout
) -> list[int]:
    """The indexes of rows whose class has several of a column's labels, which may be schools.

    Boy and Girl are short, and come after the class. A wider group comes before it, or has long
    labels that stand in blocks, end alike, or part a class that is too large to be one.
    """
    cells, classes = [row.cell(column) for row in rows], [entry.class_name for entry in entries]
    is_first = all(column < at for at, role in layout.roles.items() if role != "id")
    if is_first:  # It may be written only beside its first pupil.
        for at in range(1, len(cells)):
            cells[at] = cells[at] or cells[at - 1]
    labels, sizes = set(cells), Counter(classes)
    is_long = all(len(label) > 6 for label in labels)
    in_blocks = sum(1 for _block in groupby(cells)) == len(labels)
    end_alike = len({label[-5:].lower() for label in labels}) == 1
    is_crowded = max(sizes.values()) > LARGEST_CLASS and all(map(words.looks_like_a_name, labels))
    is_wider = (is_long and (in_blocks or end_alike or is_crowded)) or (
        in_blocks and len(sizes) > 1
    )
    if not (is_first or is_wider) or "" in labels or 3 * len(labels) > 2 * len(rows):
        return []
    schools = Counter(name for name, _label in set(zip(classes, cells, strict=True)))
    return [at for at, name in enumerate(classes) if name and schools[name] > 1]


def _sums_up_the_marks(rows: list[Row], layout: Layout) -> list[int]:
    """The indexes of the rows at a mark book's ends that top or average the others."""
    columns = []
    for at in set(range(max(len(row.cells) for row in rows))) - layout.roles.keys():
        cells = [row.cell(at).replace(",", ".") for row in rows]
        column = {n: float(cell) for n, cell in enumerate(cells) if MARK.fullmatch(cell)}
        # A column that counts the rows, or holds an age or a year group, has no marks.
        marks = list(column.values())
        if len(marks) > 2 and marks != sorted(marks) and max(marks) - min(marks) > 2:
            columns.append(column)
    marked = sorted({n for column in columns for n in column})
    found: list[int] = []
    # The ends are tried twice, since a total hides a maximum, and a maximum an average.
    for n in (marked[:1] + marked[-1:]) * 2 + marked[-2:-1]:
        rests = [[mark for m, mark in c.items() if m not in (n, *found)] for c in columns]
        pairs = [(c[n], rest) for c, rest in zip(columns, rests, strict=True) if n in c and rest]
        is_outermost = n == marked[0] or (n == marked[-1] and not found)
        if _is_average(pairs) or (is_outermost and _is_maximum(pairs, found)):
            found.append(n)
    return found


def _is_maximum(pairs: list[tuple[float, list[float]]], found: list[int]) -> bool:
    """Whether each mark tops the rest of its column, or most do and all are round numbers."""
    tops = [mark >= max(rest) for mark, rest in pairs]
    is_alone = any(mark > max(rest) for mark, rest in pairs)
    is_ranked = len(pairs) == 1 and pairs[0][1] == sorted(pairs[0][1], reverse=True)
    is_round = all(mark % 5 == 0 for mark, _rest in pairs) and 2 * sum(tops) >= len(tops) > 0
    if found:  # What tops the rest then is usually the best pupil.
        return is_round and is_alone
    return is_round or (all(tops) and is_alone and not is_ranked)


def _is_average(pairs: list[tuple[float, list[float]]]) -> bool:
    is_telling = len(pairs) > 1 or any(mark % 1 for mark, _rest in pairs)
    return is_telling and all(abs(mark - fmean(rest)) < 0.06 for mark, rest in pairs)


def _exceptions(usual: list[bool]) -> list[int]:
    """The indexes where `usual` is false, or none if they are more than a third of the rows."""
    others = [at for at, holds in enumerate(usual) if not holds]
    return others if 3 * len(others) <= len(usual) else []


def _at_the_ends(values: Sequence[object]) -> list[int]:
    """The indexes of the few first and last values that differ, if all between them are alike."""
    every, usual = range(len(values)), values[len(values) // 2]
    head, foot = (
        list(takewhile(lambda at: values[at] != usual, order)) for order in (every, every[::-1])
    )
    ends = head + foot
    alike = values.count(usual)
    is_clear = alike + len(ends) == len(values) and alike >= max(2, len(ends))
    return ends if is_clear and max(len(head), len(foot)) <= EDGE else []


def _with_cells_missing(rows: list[Row], table: Table, layout: Layout) -> list[int]:
    """The indexes of rows at the list's ends that lack cells which the others have.

    Anyone may lack a phone number or a mark, so it takes two such cells, or a class, surname or id.
    """
    missing: dict[int, int] = {}
    for column, cell in enumerate(rows[len(rows) // 2].cells):
        role = layout.roles.get(column)
        if cell and role not in ("middle", "preferred", "suffix", "sign_in_ids", "class_id"):
            needed = role or header_key(layout.title(table, column)).endswith("id")
            is_usual = MARK.fullmatch if MARK.fullmatch(cell) and not needed else bool
            for at in _at_the_ends([bool(is_usual(row.cell(column))) for row in rows]):
                missing[at] = missing.get(at, 0) + (2 if needed else 1)
    return [at for at, weight in missing.items() if weight > 1]
