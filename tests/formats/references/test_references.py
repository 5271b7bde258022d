"""Read BibTeX, RIS and MEDLINE. The entries written here are invented."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from indexer.ingest.read.outcomes import Notice, Read, Rejected, Skipped
from tests.ingest.dedupe.helpers import Imports

BIBTEX = r"""Exported on Monday
@string{mfl = "Moss " # {Letters}}
@comment{an old one:
@article{old, title = {Gone}}
}
@inproceedings{same, title = {{GLUE:} {A, B} in $\mathbb{R}^{d}$}, crossref = {Vol}}
% @article{older, title = {Gone}}
@Article(same,
  title = "Kr\"ommel {"}bounds{"}" % a remark
  journal = mfl # " B", year = 2031, month = oct,
  doi = {10.5555/moss\_1}, pdf = {/home/orla/moss.pdf}, keywords = {moss, tide pools},
)
@online{, title = {Ferns}, subtitle = {A census}, date = {2030-02-03/2030-02-05},
  eprinttype = {arxiv}, eprint = {3002.00001v2}}
@proceedings{vol, title = {Moss Days}, year = {2029}}
"""
RIS = """Provider: a library

TY  - JOUR
T1  - Moss
  maps
AU  - Pellworth, Amos, Jr.
AU  - Moss, Fern and Tide Society,
JO  - Moss Letters
PY  - 2031
DA  - SEP 22
KW  - moss
tide pools
L1  - file:///home/orla/moss.pdf
N1  - Export Date: 1 May 2032; Cited By: 7
TY - CONF
TI - Ferns
Y1 - 2030/02/03/
"""
MEDLINE = """
PMID- 1
DP  - 2031 Mar 4
TI  - [Moss in
      tide pools].
LID - S1 [pii]
LID - 10.5555/moss.1 [doi]
FAU - Pellworth, Amos Jr
AU  - Pellworth A Jr
AUID- ORCID: 0000-0002-1825-0097
AD  - Moss Institute, Oslo
AU  - van Venn OT
CN  - Moss and Fern Group
FIR - Quill, Tomas
AD  - Elsewhere
JT  - Moss letters
PT  - Preprint
MH  - *Models, Animal/growth

PMID- 2
BTI - Ferns
"""


def papers(outcomes):
    return [outcome.paper for outcome in outcomes if isinstance(outcome, Read)]


def names(paper):
    return [author.name for author in paper.authors]


def lines(outcomes, kind):
    return [outcome.line for outcome in outcomes if isinstance(outcome, kind)]


def test_bibtex(read):
    outcomes = read(BIBTEX)
    article, online, child = papers(outcomes)
    assert (article.title, article.venue) == ('Krömmel "bounds"', "Moss Letters B")
    assert (article.date, article.doi, article.pdf_url) == ("2031-10", "10.5555/moss_1", None)
    assert article.keywords == ("moss", "tide pools")
    assert (online.title, online.date) == ("Ferns: A census", "2030-02-03")
    assert (online.kind, online.arxiv_id) == ("preprint", "3002.00001")
    assert child.title == r"GLUE: A, B in $\mathbb{R}^{d}$"
    assert (child.venue, child.year, child.kind) == ("Moss Days", 2029, "conference")
    assert lines(outcomes, Skipped) == [4, 15]
    notice, missing = [outcome for outcome in outcomes if isinstance(outcome, Notice | Rejected)]
    assert missing.message.endswith("the first is /home/orla/moss.pdf")
    assert notice.message.startswith("columns not used: date (")


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (r"Br{\"u}nnhak, Tove and Sk{\aa}lvet, Mar{\'{\i}}t", ["Tove Brünnhak", "Marít Skålvet"]),
        ("Pellworth, Jr., Amos and Tarn, III, Ivo", ["Amos Pellworth Jr.", "Ivo Tarn III"]),
        ("{Moss and Fern, Ltd} AND O.~Venn and others", ["Moss and Fern, Ltd", "O. Venn"]),
        ("Vidal Roca, Ana Sofia", ["Ana Sofia Vidal Roca"]),
        ("Orla Venn, Ivo Tarn, Edda Ruvik", ["Orla Venn", "Ivo Tarn", "Edda Ruvik"]),
        ("Venn, O.; Tarn, I.", ["O. Venn", "I. Tarn"]),
        ("邱, 若岚", ["邱若岚"]),
    ],
)
def test_bibtex_authors(read, written, expected):
    assert names(*papers(read(f"@misc{{k, title={{Moss}}, author={{{written}}}}}"))) == expected


@pytest.mark.parametrize(
    "broken",
    [
        "@misc{b, title={Fern}",
        "@misc{b, title={Fe{rn}, year=2031}",
        '@misc{b, title="Fern}',
        "@misc{b, title={Fern}}, year=2031}",
        "@misc b, title={Fern}}",
        "@misc{b, title {Fern}}",
        "@misc{b}",
    ],
)
def test_a_broken_entry_is_rejected_alone(read, broken):
    outcomes = read(f"@misc{{a, title={{Moss}}}}\n{broken}\n@misc{{c, title={{Tide}}}}")
    assert (lines(outcomes, Read), lines(outcomes, Rejected)) == ([1, 3], [2])


def test_a_field_name_with_spaces_is_listed_as_unused(read):
    *entries, notice = read("@misc{a, title={A}} @misc{b, bad field name = {x}, title={B}}")
    assert [paper.title for paper in papers(entries)] == ["A", "B"]
    assert "bad field name" in notice.message


def test_strings_cannot_multiply_without_bound(read):
    strings = "".join(f"@string{{s{n + 1} = s{n} # s{n} # s{n} # s{n}}}\n" for n in range(12))
    outcomes = read(f"@string{{s0 = {{moss}}}}\n{strings}@misc{{a, title={{Moss}}}}")
    assert lines(outcomes, Rejected) and len(papers(outcomes)) == 1


def test_crossrefs_that_lead_nowhere_cost_no_entry(read):
    outcomes = read("@misc{a, title={A}, crossref={a}}\n@misc{b, title={B}, crossref={c}}")
    assert lines(outcomes, Read) == [1, 2]
    assert "crossref" in outcomes[-1].message


def test_an_arxiv_journal_is_a_preprint(read):
    (paper,) = papers(read("@article{a, title={A}, journal={arXiv preprint arXiv:3002.00001}}"))
    assert (paper.venue, paper.kind, paper.arxiv_id) == ("arXiv", "preprint", "3002.00001")


def test_a_formula_that_dblp_escaped_is_restored(read):
    title = r"On {\textdollar}{\textbackslash}mathrm\{AC\}{\^{}}0{\textdollar}"
    assert papers(read(f"@misc{{a, title={{{title}}}}}"))[0].title == r"On $\mathrm{AC}^0$"


def test_ris_even_without_end_tags(read):
    outcomes = read(RIS)
    moss, ferns = papers(outcomes)
    assert lines(outcomes, Read) == [3, 15]
    assert (moss.title, moss.venue, moss.date) == ("Moss maps", "Moss Letters", "2031-09-22")
    assert names(moss) == ["Amos Pellworth Jr.", "Moss, Fern and Tide Society"]
    assert (moss.keywords, moss.citations, moss.pdf_url) == (("moss", "tide pools"), 7, None)
    assert (ferns.kind, ferns.date) == ("conference", "2030-02-03")


def test_a_byte_order_mark_does_not_hide_the_first_tag(read):
    assert papers(read(b"\xef\xbb\xbfTY  - CONF\nTI  - Moss\nER  - \n"))[0].title == "Moss"


def test_medline(read):
    moss, ferns = papers(read(MEDLINE))
    assert (moss.title, moss.venue, moss.kind) == ("Moss in tide pools", "Moss letters", "preprint")
    assert (moss.date, moss.doi) == ("2031-03-04", "10.5555/moss.1")
    assert moss.keywords == ("Models, Animal",)
    assert names(moss) == ["Amos Pellworth Jr", "O T van Venn", "Moss and Fern Group"]
    assert [author.affiliation for author in moss.authors] == ["Moss Institute, Oslo", None, None]
    assert moss.authors[0].orcid == "0000-0002-1825-0097"
    assert (ferns.title, ferns.kind) == ("Ferns", "book")


@pytest.mark.parametrize(
    ("tags", "title"),
    [
        ("TI  - [Uptake of [14C]urea by moss].", "Uptake of [14C]urea by moss"),
        ("TI  - [Not Available].\nTT  - Moose im Moor", "Moose im Moor"),
        ("TT  - Moose im Moor", "Moose im Moor"),
    ],
)
def test_medline_titles_that_were_translated(read, tags, title):
    assert papers(read(f"PMID- 1\n{tags}\n"))[0].title == title


@pytest.mark.parametrize("sample", [BIBTEX, RIS, MEDLINE], ids=["bibtex", "ris", "medline"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(read, sample, encoding):
    sample = sample.replace("Moss", "Möss")
    assert papers(read(sample.replace("\n", "\r\n").encode(encoding))) == papers(read(sample))


LAST = {
    "bibtex": (BIBTEX.replace("@comment", "comment"), "\n@misc{z, title={Last}}"),
    "ris": (RIS, "\nER  - \nTY  - JOUR\nTI  - Last"),
    "medline": (MEDLINE, "\nPMID- 8\nPMID- 9\nTI  - Last"),
}


@given(st.sampled_from(list(LAST)), st.data())
def test_damage_never_reaches_the_next_entry(read, name, data):
    text, last = LAST[name]
    for _ in range(3):
        at = data.draw(st.integers(0, len(text)))
        damage = data.draw(st.text('{}()"@#%=,\\$-\n \0é', max_size=4))
        text = text[:at] + damage + text[at + data.draw(st.integers(0, 20)) :]
    assert "Last" in [paper.title for paper in papers(read(text + last, format=name))]


def test_three_tools_export_the_same_ten_papers(read, real_data):
    files = ("ris/zotero.ris", "ris/endnote.ris", "csv/zotero.csv")
    found = [p for file in files for p in papers(read((real_data / "formats" / file).read_bytes()))]
    assert (len(found), len(Imports(found).papers)) == (30, 10)


def test_pmlr_papers_take_the_volume_above_them(read, real_data):
    found = papers(read((real_data / "formats/bibtex/pmlr-colt2024.bib").read_bytes()))
    assert {(paper.year, "Learning Theory" in paper.venue) for paper in found} == {(2024, True)}


@pytest.mark.parametrize("sample", [RIS, MEDLINE], ids=["ris", "medline"])
def test_tags_that_went_through_a_word_processor(read, sample):
    assert papers(read(sample.replace("  - ", "\xa0 – "))) == papers(read(sample))
