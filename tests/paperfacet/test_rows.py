"""Dicts give what the same rows give in a file. All papers are invented."""

import io
import json
from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.ingest.read.outcomes import Notice, Read, Rejected
from indexer.ingest.read.reader import ReadOptions
from indexer.progress import Progress
from paperfacet._rows import plain, read_rows

TABLE = """id,title,authors,year,date,citations,volume,pmid,score,keywords
1,Gels that count,"Vidal Roca, Ana Sofia",2021,01/02/2021,0,7,123456,4.5,gels; sums
,Moss as memory,"Lind, B.",,25/03/2020,,,,,
3,,Cy Marsh,2019,,12,,,3,
"""


def outcomes(rows, **options):
    return list(read_rows(rows, ReadOptions(**options), Progress()))


def records(found):
    return [(it.paper, it.columns) for it in found if isinstance(it, Read)]


@pytest.mark.parametrize(
    "convert",
    [
        lambda frame: frame,
        lambda frame: frame.convert_dtypes(),
        lambda frame: frame.assign(date=pd.to_datetime(frame.date, dayfirst=True)),
        lambda frame: frame.assign(keywords=[np.array(["gels", "sums"]), np.array([]), None]),
        lambda frame: frame.set_axis([(name, "") for name in frame], axis="columns"),
    ],
)
def test_a_data_frame_gives_the_records_of_its_file(read, convert):
    frame = convert(pd.read_csv(io.StringIO(TABLE)))
    found = outcomes(frame.to_dict("records"))
    assert records(found) == records(read(TABLE))
    first = records(found)[0][0]
    assert (first.date, first.authors[0].name) == ("2021-02-01", "Ana Sofia Vidal Roca")
    assert [it.line for it in found if isinstance(it, Rejected)] == [3]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        *((it, None) for it in (np.nan, pd.NA, pd.NaT, np.datetime64("NaT", "s"), np.ma.masked)),
        *((it, None) for it in (Decimal("sNaN"), np.float32("inf"))),
        *((it, 2021) for it in (2021.0, np.int16(2021), np.array(2021), Decimal(2021))),
        (np.float32(4.1), 4.1),
        (np.bool_(True), True),
        (np.datetime64("2021-03-04T00:00", "ns"), "2021-03-04"),
        (date(2021, 3, 4), "2021-03-04"),
        (pd.Timestamp("2021-03-04 09:00+02:00"), "2021-03-04T09:00:00+02:00"),
        (np.timedelta64(3, "D"), "3 days"),
        ({"b", "a"}, ["a", "b"]),
        ({1: ("é".encode(), np.nan)}, {"1": ["é", None]}),
    ],
)
def test_values_become_those_of_json(value, expected):
    assert json.dumps(plain(value)) == json.dumps(expected)


def test_a_bad_row_is_rejected_by_its_position():
    endless = {"title": "Endless"}
    endless["again"] = endless
    found = outcomes([["Gels"], endless, {"title": "Moss", "n": 10**5000}, None, {"year": 2021}])
    assert sorted(it.line for it in found if isinstance(it, Rejected)) == [1, 2, 4, 5]
    assert [(it.line, it.paper.title) for it in found if isinstance(it, Read)] == [(3, "Moss")]


def test_an_ambiguous_column_is_reported():
    found = outcomes([{"title": "Gels", "authors": "Vidal Roca, Ana Sofia"}])
    assert [it.message.code for it in found if isinstance(it, Notice)] == ["ambiguous_names"]


def test_a_paper_survives_its_own_record_in_a_data_frame(read):
    papers = [paper for paper, _ in records(read(TABLE))]
    rows = pd.DataFrame(paper.as_record() for paper in papers).to_dict("records")
    assert [paper for paper, _ in records(outcomes(rows))] == papers
    assert [paper for paper, _ in records(outcomes(papers))] == papers


_VALUES = st.recursive(
    st.one_of(st.none(), st.floats(), st.text(), st.binary(), st.datetimes(), st.decimals()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.integers(), inner, max_size=2),
    max_leaves=4,
)
_KEYS = st.sampled_from(["authors", "year", "date", "start", "doi", "note", 0, None, ("a", 1)])


@settings(max_examples=30)
@given(st.lists(st.dictionaries(_KEYS, _VALUES, max_size=4), max_size=3))
def test_every_row_with_a_title_is_read(rows):
    found = outcomes({"title": "Gels", **row} for row in rows)
    assert [it.line for it in found if isinstance(it, Read)] == list(range(1, len(rows) + 1))
