import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kmeans_kit.tables import FileRow, Format, read_cells, read_table
from kmeans_kit.wording import KitError

POINTS = [[1.5, 2], [-3, 4.25]]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    def save(content, encoding="utf-8", name="table.csv"):
        path = folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    folder = tmp_path_factory.mktemp("tables")
    return save


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "x,y\n1.5,2\n-3,4.25\n",
        "1.5,2\r-3,4.25",
        "1,5;2\r\n-3;4,25\r\n",
        "x\ty\n1,5\t2\n−3\t4,25\n",
        'x, y\n"1,5", "2"\n"-3", "4,25"\n',
        "Survey; 2024, May\n\nx,y\n\n1.5,2\n,\n-3,4.25\n\n",
        "Survey;;\n2024;;\n;x;y\n;1,5;2\n;-3;4,25\n",
        "Survey\n1.5,2\n-3,4.25\n",
        "sep=;\nx;y\n1.5;2\n-3;4.25\n",
        "Weg, km;Anteil, %\n1,5;2,0\n-3,0;4,25\n",
        "name,x,y,kind\nA,15e-1,+2,a\nB,-3.,4.25,b\n",
        ",x,y\n0,1.5,2\n1,-3,4.25\n",
        "Nr.;x;y;Klasse\n7;1,5;2;0\n9;-3;4,25;1\n",
        "x;y\n1,50 €;2 %\n-3,00 €;4,25 %\n",
        "x,y,rating\n1.5,2,average\n-3,4.25,average\n",
        "# x,y\n1.5,2\n-3,4.25\n",
        "x\ty\tnote\n1,5\t2\t\n-3\t4,25\t\n",
        "x,\ty\n1.5,\t2\n-3,\t4.25\n",
        "x;y;note\n1,5;2;late\n-3;4,25\n",
        'x;y;note\n1,5;2;\n-3;4,25;"first\nsecond"\n',
    ],
)
def test_every_way_to_save_gives_the_same_points(saved, content):
    assert read_table(saved(content)).points.tolist() == POINTS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(saved, encoding):
    table = read_table(saved("Größe;Höhe;Wer\n1,5;2;Schüler A\n-3;4,25;Schüler B\n", encoding))
    assert (table.columns, table.set_aside) == (("Größe", "Höhe"), ("Wer",))
    assert table.labels == (("Schüler A", "Schüler B"),)


@pytest.mark.parametrize(
    ("content", "stated", "points"),
    [
        ("x\n1,5\n2\n", {}, [[1.5], [2]]),
        ("x,y\n1,5\n2,5\n", {}, [[1, 5], [2, 5]]),
        ("a, cm;b, cm\n0,01;0,01\n", {}, [[0.01, 0.01]]),
        ("1, 5\n2, 5\n", {}, [[1, 5], [2, 5]]),
        ("1,5\n2,5\n", {"decimal": ","}, [[1.5], [2.5]]),
        ("1,5\n2,5\n", {"separator": ","}, [[1, 5], [2, 5]]),
        ("x;y\n1.234;2,5\n1 000;1.234,5\n", {}, [[1234, 2.5], [1000, 1234.5]]),
        ("x;y\n1.234;2,5\n2.5;1,234\n", {}, [[1.234, 2.5], [2.5, 1.234]]),
        ("x;y\n1.234;2\n", {"decimal": ","}, [[1234, 2]]),
        ("x;y\n1,234;2\n", {}, [[1.234, 2]]),
        ('x,y\n"1,234",2.5\n', {}, [[1234, 2.5]]),
        ("Town,2023,2024\nA,1,2\n", {"header_row": 1}, [[1, 2]]),
    ],
)
def test_commas_and_points(saved, content, stated, points):
    assert read_table(saved(content), stated=Format(**stated)).points.tolist() == points


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("x,y\n1,2\n\n3,\n", r"row 4, column 2 \(y\) is empty"),
        ("x,y\n1,2\n3\n4,5\n", r"row 3, column 2 \(y\) is empty"),
        ("n,x,y\nA,,\nB,1,2\n", r"row 2, column 2 \(x\) is empty"),
        ("x,y\n1,2\n3,four\n", r'row 3, column 2 \(y\) holds "four"'),
        ("1.5,two\n3,4\n5,6\n", r'row 1, column 2 holds "two"'),
        ("x,y\nNA,NA\n1,2\n", r'row 2, column 1 \(x\) holds "NA"'),
        ("x\nn/a\n1\n2\n", "row 2, column 1"),
        ("x,y\n1,nan\n2,nan\n3,nan\n4,1\n", "row 2, column 2"),
        ("x,y\n1,1_0\n2,2\n", "row 2, column 2"),
        ("x,y\n1,5%\n2,0.2\n", "row 2, column 2"),
        ("x,y\n1,1e999\n", "limit of 1e100"),
        ("name,x\nA,one\nB,2\n", "row 2 has no number"),
        ("x\none\n2\n", "row 2 has no number"),
        ("1,5\n2,5\n", "row 1 can be read in two ways"),
        ("x;y\n1.234;2\n", r"row 2, column 1 \(x\) can be read in two ways"),
        ('x,y\n"1,234",2\n', "two ways"),
        ("Town,2023,2024\nA,1,2\n", "as a header, or as a point"),
        ("0,1\n0.5,2.5\n", "as a header, or as a point"),
        ("x,y\n1,5,2,5\n", "row 2 has more cells"),
        ("n,x\nA,1\nB,2\nTotal,3\n", "row 4 .* a total"),
        ('x,y\n1,2\n"3,4\n5,6\n', "row 3 has a quotation mark"),
        ("", "no row with numbers"),
        ("x,y\n", "no row with numbers"),
        ("id,name\n1,A\n", "look like names"),
        ("1," * 1001, "limit of 1000 columns"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0", "not a text table"),
    ],
)
def test_faults_are_named(saved, content, message):
    with pytest.raises(KitError, match=message) as raised:
        read_table(saved(content))
    assert raised.value.reason.say("de") != str(raised.value)


def test_columns_by_name_or_number_and_ordinal_words(saved):
    path = saved("Boden;Temp;Rest\ntrocken;7;\nFeucht;8;1\n")
    table = read_table(path, ["2", "boden"], ordinal={"Boden": ["trocken", "feucht"]})
    assert (table.points.tolist(), table.set_aside) == ([[7, 0], [8, 1]], ("Rest",))
    with pytest.raises(KitError, match=r'row 3, column 1 \(Boden\) holds "Feucht"'):
        read_table(path, ["Boden"], ordinal={"Boden": ["trocken"]})
    with pytest.raises(KitError, match="only: Boden, Temp, Rest"):
        read_table(path, ["z"])


def test_workbooks(saved):
    rows = [["Title"], [], [None, "x", "y"], [None, 1.234, "2,5"], [None, 3, 4.125]]
    table = read_table(saved(workbook(Notes=[["Read me"]], Data=rows), name="a.xlsx"))
    assert (table.points.tolist(), table.header_row) == ([[1.234, 2.5], [3, 4.125]], 3)

    two = saved(workbook(Data=rows, More=[[7]]), name="a.XLSX")
    assert read_table(two, stated=Format(sheet="more")).points.tolist() == [[7]]
    with pytest.raises(KitError, match="Data, More"):
        read_table(two)
    with pytest.raises(KitError, match="#DIV/0!"):
        read_table(saved(workbook(Data=[[1], ["#DIV/0!"]]), name="a.xlsx"))
    with pytest.raises(KitError, match="cannot be read"):
        read_table(saved("x,y", name="a.xlsx"))


def test_cells_keep_their_row_numbers(saved):
    rows = read_cells(saved('student;note\n\n Student A ;"good; 1,5"\n'))
    assert rows == [FileRow(1, ["student", "note"]), FileRow(3, ["Student A", "good; 1,5"])]


@given(
    st.integers(2, 4).flatmap(
        lambda width: st.lists(
            st.lists(st.integers(-9999, 9999), min_size=width, max_size=width), min_size=1
        )
    ),
    st.sampled_from(",;\t"),
    st.sampled_from(".,"),
    st.sampled_from([[], [["Survey, May; class 10"], []]]),
    st.sampled_from([[], ["A, Student"]]),
)
def test_what_is_written_is_read(saved, hundredths, separator, mark, title, label):
    points = [[number / 100 for number in row] for row in hundredths]
    header = ["who"] * len(label) + [f"size {i}, cm" for i in range(len(points[0]))]
    rows = [label + [f"{number:g}".replace(".", mark) for number in row] for row in points]
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([*title, header, *rows])
    assert read_table(saved(file.getvalue())).points.tolist() == points
