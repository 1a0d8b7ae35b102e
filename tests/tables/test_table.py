import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizsmith.tables.numerals import plain_numeral

CLEAN = "name,spend,visits\nAnn,1200.5,4\nBo,200.5,9\nCé,700.5,5\n"
SCALED = [[1, 0], [0, 1], [0.5, 0.2]]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("\n", "\r").encode("utf-8-sig"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", " "),
        CLEAN.replace("\n", ",,\n\n"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Customers, spring 2027\n\n" + CLEAN,
        "Customers,,\n,,\n" + CLEAN + ",,\nSource: the till,,\n",
        CLEAN + "Total,2101.5,18\n",
        '"","spend","visits"\n"1",1200.5,4\n"2",200.5,9\n"3",700.5,5\n',
        '"spend" "visits"\n"1" 1200.5 4\n"2" 200.5 9\n"3" 700.5 5\n',
        'ID,spend,visits\n17,"$1,200.50",4\n3,$200.50,9\n8,$700.50,5\n',
        "Nr;spend;visits\n17;1.200,50 €;4\n3;200,50 €;9\n8;700,50 €;5\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(solve, saved):
    assert solve("standardize", saved, "--method", "minmax")["values"] == SCALED


def test_a_workbook_with_a_cover_sheet_and_a_title(solve, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Data")
    rows = [["name", "Spend", "Visits"], ["A", 1200.5, 4], ["B", 200.5, 9], ["C", 700.5, 5]]
    for row in [["Customers"], [], *rows]:
        sheet.append([None, *row])
    book.save(tmp_path / "book.xlsx")
    saved = (tmp_path / "book.xlsx").read_bytes()
    options = ["--method", "minmax", "--columns", "spend, VISITS"]
    assert solve("standardize", saved, *options)["values"] == SCALED


@pytest.mark.parametrize("saved", ["x\n1,5\n3,5\n2,5\n", "Hours\n\nx\n1.5\n3.5\n2.5\n"])
def test_a_single_column(solve, saved):
    assert solve("standardize", saved)["values"] == [[-1], [1], [0]]


def test_standard_input_is_read_and_the_columns_used_are_named(run):
    done = run("solve", "standardize", "-", input=CLEAN)
    assert 'Used "spend" and "visits"' in done.stdout
    assert 'Left out "name"' in done.stdout


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (CLEAN.replace("200.5,9", "NA,9"), 'line 3, column "spend": the value is missing'),
        (CLEAN.replace("1200.5,4", ","), 'line 2, column "spend": the value is missing'),
        (CLEAN.replace(",9", ",9o"), '"9o" is not a number'),
        (CLEAN.replace(",9", ",inf"), '"inf" is not a number'),
        (CLEAN.replace(",9", ",9,9"), "line 3: it has 4 cells"),
        (CLEAN.replace("Bo", '"Bo'), "quotation mark"),
        ("a\tb\n1,234\t1\n2,345\t7\n", "--decimal"),
        ("k,x\n1,5\n2,9\n3,4\n", "may be an id"),
        ("a,a\n1,2\n5,3\n", 'two columns are named "a"'),
        ("a,b\n3,2\n3,3\n", '"a" is constant'),
        ("1,2\n5,4\n3,9\n", "header row"),
        ("a,b\n", "no rows"),
        ("", "empty"),
        (b"PK\x03\x04 not a workbook", "cannot open the workbook"),
    ],
)
def test_what_cannot_be_read_for_certain_is_refused_with_its_cause(refusal, saved, cause):
    assert cause in refusal("standardize", saved)


def test_an_unknown_column_gets_a_suggestion(refusal):
    assert 'Did you mean "visits"?' in refusal("standardize", CLEAN, "--columns", "vists")


@given(st.decimals(-(10**9), 10**9, places=2), st.sampled_from([",.", ".,", " ,", "'."]))
def test_grouped_numbers_read_back(value, marks):
    cell = f"{value:,}".translate(str.maketrans(",.", marks))
    assert float(plain_numeral(cell, marks[1])) == float(value)


@pytest.mark.parametrize("saved", ["id,a,b\nP,Yes,no\nQ,1,FALSE\nR,n,1\n", "a,b\nY,N\n1,0\n0,1\n"])
def test_a_first_row_of_words_above_ones_and_zeros_is_data(solve, saved):
    assert solve("similarity", saved)["matrix"][0] == [1, 1, 0]


def test_a_title_with_a_comma_above_two_columns(solve):
    assert solve("standardize", "Survey, spring\nx,y\n1,5\n3,1\n2,3\n")["values"][0] == [-1, 1]


@pytest.mark.parametrize(
    "spoilt", ["inf", "-Inf", "#DIV/0!", "#NAME?", "Err:502", "<5", "12o", "about 3.5"]
)
@pytest.mark.parametrize("top", ["name,x\nAnn,{}\nBo,1\nCy,2\nDi,4\n", "x\n{}\n1\n2\n4\n"])
def test_a_spoilt_number_in_the_first_row_does_not_make_it_the_header(refusal, top, spoilt):
    said = refusal("jackknife", top.format(spoilt), "--x", "x")
    assert f'line 2, column "x": "{spoilt}" is not a number' in said


def test_a_column_may_be_named_inf(solve):
    assert solve("jackknife", "name,inf\nAnn,1\nBo,3\n", "--x", "inf") == {"se": 1}
