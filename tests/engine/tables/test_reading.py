import gzip
from datetime import UTC, datetime, timedelta, timezone

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from headrace import limits
from headrace.errors import InputError
from headrace.tables import (
    Options,
    Table,
    WrongEncoding,
    from_cells,
    inspect_file,
    inspect_pasted,
    parse_pasted,
    read_table,
)

CLEAN = "name,opened,cost\nZoë,2027-01-04 08:30,1234.5\nRené,2027-01-15 14:00,2\nÅsa,,0.25\n"
EXPECTED = Table(
    ["name", "opened", "cost"],
    [
        ("Zoë", datetime(2027, 1, 4, 8, 30), 1234.5),
        ("René", datetime(2027, 1, 15, 14), 2.0),
        ("Åsa", None, 0.25),
    ],
)


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        path = tmp_path / "table.csv"
        path.write_bytes(text.encode(encoding))
        return path

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("\n", "\n,,\n\n"),
        CLEAN.replace("cost\n", "cost\n,,($)\n"),
        CLEAN.replace("2027-01-04 08:30", "46391.354166667").replace(
            "2027-01-15 14:00", "46402.583333333"
        ),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Claims, week 1\nExported:,2027-02-01\n\n" + CLEAN + "Total,,1236.75\n\nSource: made up\n",
        "name;opened;cost\nZoë;04.01.2027 08:30;1.234,5\nRené;15.01.27 14:00;2\nÅsa;n/a;0,25\n",
        'name,opened,cost\nZoë,1/4/27 8:30 AM,"$1,234.50"\nRené,1/15/27 2pm,$2\nÅsa,-,25%\n',
        "name|opened|cost\nZoë|4th Jan 2027, 8:30|1 234,5 €\nRené|15 janv. 2027 14h00|2\nÅsa||,25",
    ],
)
def test_untidy_files_read_as_the_clean_one(saved, text, encoding):
    assert read_table(saved(text, encoding)) == EXPECTED


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("£463 each,£7 each", "cp1252"),
        ("Prüfung,Größe ändern", "cp1252"),
        ("café,crème brûlée à 5 €", "cp1252"),
        ("Łączenie części,Wysyłka", "cp1250"),
        ("Проверка заявки,Согласование договора", "cp1251"),
    ],
)
def test_an_encoding_is_named_and_never_guessed(saved, text, encoding):
    path = saved(f"a,b\n{text}\n", encoding)
    with pytest.raises(WrongEncoding, match=r"table.csv: line 2 is not Unicode text"):
        read_table(path)
    assert read_table(path, encoding=encoding).rows == [tuple(text.split(","))]


@pytest.mark.parametrize("name", ["klingon", "zip", "\0"])
def test_an_unknown_encoding(saved, name):
    with pytest.raises(InputError, match="there is no encoding"):
        read_table(saved(CLEAN), encoding=name)


def test_a_gzipped_file(tmp_path, monkeypatch):
    path = tmp_path / "table.csv.gz"
    path.write_bytes(gzip.compress(CLEAN.encode()))
    assert read_table(path) == EXPECTED
    path.write_bytes(gzip.compress(CLEAN.encode())[:-9])
    with pytest.raises(InputError, match="cut short"):
        read_table(path)
    path.write_bytes(gzip.compress(CLEAN.encode() * 100))
    monkeypatch.setattr(limits, "TABLE_BYTES", 1000)
    with pytest.raises(InputError, match="limit"):
        read_table(path)


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("2027/01/04 08:00:01.250", datetime(2027, 1, 4, 8, 0, 1, 250_000)),
        ("2027-01-04T08:00:00Z", datetime(2027, 1, 4, 8, tzinfo=UTC)),
        ("2027-01-04 08:00 UTC", datetime(2027, 1, 4, 8, tzinfo=UTC)),
        ("4-Jan-27 8:00 -0500", datetime(2027, 1, 4, 8, tzinfo=timezone(timedelta(hours=-5)))),
        ("Mon Jan 04 08:00:00 CET 2027", datetime(2027, 1, 4, 8)),
        ("January 4, 2027 at 12:05 a.m.", datetime(2027, 1, 4, 0, 5)),
        ("4. März 2027 8.15 Uhr", datetime(2027, 3, 4, 8, 15)),
        ("2027年1月4日", datetime(2027, 1, 4)),
        ("2027-01-04 24:00", datetime(2027, 1, 5)),
        ("2027-01-04 01:00 PM", datetime(2027, 1, 4, 13)),
    ],
)
def test_dates_as_people_write_them(text, moment):
    assert from_cells(["at"], [[text]]).rows == [(moment,)]


def test_numbers_written_in_a_model_are_never_dates():
    assert from_cells(["due"], [["43200"]]).rows == [(43200.0,)]


def test_day_and_month_in_doubt_are_asked_about(saved):
    path = saved("id,at\n1,01/02/2027\n2,03/02/2027\n")
    with pytest.raises(InputError, match=r"table.csv: column 'at' .*01/02/2027.*day or month"):
        read_table(path)
    assert inspect_file(path).table.column("at") == ["01/02/2027", "03/02/2027"]
    answered = inspect_file(path, Options(date_order="mdy"))
    assert answered.table.column("at") == [datetime(2027, 1, 2), datetime(2027, 3, 2)]
    assert not answered.questions


def test_a_neighbouring_column_settles_the_doubt():
    table = parse_pasted("a\tb\tx\ty\n01/02/2027\t13/02/2027\t1,250\t0,5")
    assert table.rows == [(datetime(2027, 2, 1), datetime(2027, 2, 13), 1.25, 0.5)]


@pytest.mark.parametrize("text", ["a;b\nx;1.234\ny;2.500", "a\tb\nx\t1,234\ny\t950"])
def test_thousands_or_decimals_in_doubt(text):
    with pytest.raises(InputError, match="decimals or thousands"):
        parse_pasted(text)


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("minutes\n1,5\n2,25\n3", Table(["minutes"], [(1.5,), (2.25,), (3.0,)])),
        ("Calls in May\n\nminutes\n1.5\n2.125", Table(["minutes"], [(1.5,), (2.125,)])),
        ("1.5\n2.5", Table(["column 1"], [(1.5,), (2.5,)])),
        ("a,b\n1,5\n2,25", Table(["a", "b"], [(1.0, 5.0), (2.0, 25.0)])),
        (",a,a\n0,x,007", Table(["column 1", "a", "a 2"], [(0.0, "x", "007")])),
        ("Staff,\nname,team\nAl,NA\nBo,EU", Table(["name", "team"], [("Al", "NA"), ("Bo", "EU")])),
    ],
)
def test_headers_and_types(text, table):
    assert parse_pasted(text) == table


@pytest.mark.parametrize(
    ("top", "columns"),
    [
        ("Interval,Calls,Calls\nstart,offered,answered", ["Interval start", "offered", "answered"]),
        (",Sales,Support\nTime,Calls,Calls", ["Time", "Sales Calls", "Support Calls"]),
        ("Time,Calls,\n,offered,answered", ["Time", "offered", "answered"]),
        ("Time,Calls,Talk\nhh:mm,number of,seconds", ["Time", "Calls", "Talk"]),
    ],
)
def test_a_header_of_two_rows(top, columns):
    table = parse_pasted(f"{top}\n08:00,1,2\n09:00,3,4\n10:00,5,6")
    assert table == Table(columns, [("08:00", 1, 2), ("09:00", 3, 4), ("10:00", 5, 6)])


@pytest.mark.parametrize("label", ["A Total,,3", "Subtotal,x,3", "Total,,3"])
def test_a_subtotal_is_not_data(label):
    table = parse_pasted(f"team,kind,minutes\nA,x,1\nA,x,2\n{label}\nTotal,x,4\nB,x,5")
    assert table.column("minutes") == [1, 2, 4, 5]


@pytest.mark.parametrize("cells", ["unknown,later", "(unknown),later"])
def test_a_first_row_of_bad_cells_is_no_header(cells):
    table = parse_pasted(f"part,setup,run\ncasing,{cells}\nshaft,1,2\nseal,3,4")
    assert (table.columns, len(table.rows)) == (["part", "setup", "run"], 3)


def test_full_width_digits():
    assert parse_pasted("cost\n\uff11\uff12\uff0e\uff15\n3").rows == [(12.5,), (3,)]


def test_the_header_can_be_named():
    assert inspect_pasted("site,2026\nA,1", Options(header_line=1)).table.columns == [
        "site",
        "2026",
    ]


def test_every_line_is_kept_or_listed():
    text = "Title\n\na,b\n1,2\n3,oops\n5,6,7\na,b\n8,9\nTotal,17\n"
    reading = inspect_pasted(text)
    assert reading.table.rows == [(1.0, 2.0), (3.0, "oops"), (8.0, 9.0)]
    assert list(reading.table.lines) == [4, 5, 8]
    assert [each.line for each in reading.rejected] == [1, 5, 6, 7, 9]
    with pytest.raises(InputError, match=r"line 6: .* 3 cells"):
        reading.settled()


def test_a_stray_quotation_mark_does_not_swallow_rows():
    assert parse_pasted('a,b\n1,"two\nlines"\n2,x').rows == [(1.0, "two\nlines"), (2.0, "x")]
    with pytest.raises(InputError, match="line 2: a quotation mark"):
        parse_pasted('a,b\n1,"open\n2,x\n3,y')


def test_a_workbook_reads_as_the_clean_file(tmp_path):
    path = tmp_path / "book.xlsx"
    with xlsxwriter.Workbook(path, {"default_date_format": "dd/mm/yy hh:mm"}) as book:
        book.add_worksheet("Cover").write(0, 0, "Made up")
        sheet = book.add_worksheet("Data")
        sheet.write(1, 1, "Claims")
        for number, row in enumerate([EXPECTED.columns, *EXPECTED.rows], 3):
            sheet.write_row(number, 1, row)
    assert read_table(path) == read_table(path, "data") == EXPECTED
    assert read_table(path).line_of(0) == 5
    with pytest.raises(InputError, match="no sheet 'x'; it has Cover, Data"):
        read_table(path, "x")


def test_a_far_off_cell_is_refused_before_loading(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "far.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, 1)
        sheet.write(1_000_000, 1_000, 1)
    with pytest.raises(InputError, match="limit"):
        read_table(tmp_path / "far.xlsx")


@pytest.mark.parametrize("limit", ["TABLE_BYTES", "TABLE_ROWS", "TABLE_COLUMNS", "TABLE_CELLS"])
def test_limits(saved, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(InputError, match="limit"):
        read_table(saved(CLEAN))


PIECES = [*',;\t\n\n"-.:/% ', "1", "23", "2027", "04/05/27", "Jan", "Total", "é", "²", "\0", "e999"]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_gives_a_table_or_a_message(text):
    try:
        table = inspect_pasted(text).table
    except InputError as error:
        assert str(error)
    else:
        assert all(len(row) == len(table.columns) for row in table.rows)


@pytest.mark.parametrize("heading", ["Since", "Waiting since", "Valid from", "Booked on"])
def test_day_numbers_are_dates_under_a_heading_that_means_one(heading):
    assert parse_pasted(f"{heading}\n46388\n46389.5").rows == [
        (datetime(2027, 1, 1),),
        (datetime(2027, 1, 2, 12),),
    ]
    assert parse_pasted("Km since service\n46388").rows == [(46388,)]


def test_a_no_break_space_makes_no_second_value():
    assert parse_pasted("Item,Qty\nBar\xa040,1\nBar 40,2").column("Item") == 2 * ["Bar 40"]


def test_an_operation_with_a_letter_is_no_mistake():
    assert not inspect_pasted("Part,Op No\nA,10\nA,10A\nA,20").rejected
