"""Follow every link that shows a number, from random searches, and compare it with the total.

Values of one facet combine with OR. So the number of a value that is ticked, or that has a ticked
sibling, is compared with what the value gives alone.
"""

import random
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from tests.webapp.conftest import Page

KINDS = (
    *("search", "category", "author", "institution", "schedule", "trends", "daily"),
    *("empty", "opened", "home", "lookups"),
)
_NUMBER = r"(\d[\d,]*)"
_IN_TEXT = re.compile(rf"{_NUMBER} (?:papers?\b|without a category)")
# "2031: 12 papers", "2031: 12" or "2031: 5% (12 of 240)".
_IN_BAR = re.compile(rf"^\d+: (?:.*\()?{_NUMBER}")
_TOTAL = re.compile(rf'id="total"[^>]*><strong>{_NUMBER} paper')


@dataclass(frozen=True)
class Difference:
    page: str
    link: str
    shown: int
    reached: int | str


class Crawler:
    def __init__(self, client, queries, seed):
        self.client = client
        self.queries = queries
        self.chance = random.Random(seed)
        # By kind of page.
        self.followed = Counter()
        self.differences = []
        self._totals = {}

    def crawl(self, rounds):
        for _ in range(rounds):
            for kind in KINDS:
                for address in self._starts(kind):
                    self.check(address, kind)
        return self

    def check(self, address, kind="search"):
        response = self.client.get(address, follow_redirects=True)
        assert response.status_code == 200, address
        if response.is_json:
            promises = _suggested(response.json)
        else:
            page, here = Page(response), response.request.full_path
            promises = [*_numbered(page, here), *self._same_papers(page)]
        for link, shown in dict.fromkeys(promises):
            self.followed[kind] += 1
            if (reached := self.total(link)) != shown:
                self.differences.append(Difference(address, link, shown, reached))

    def total(self, address):
        if address not in self._totals:
            self._totals[address] = self._read_total(address)
        return self._totals[address]

    def _read_total(self, address):
        with self.client.get(address, follow_redirects=True) as response:
            if response.status_code != 200:
                return response.status
            if address.startswith("/export"):
                return len(response.data.splitlines())
            if address.startswith("/feed"):
                return response.text.count("<entry>")
            if address.startswith("/api/schedule"):
                return response.json["total"] + response.json["unscheduled"]
            if response.is_json:
                return response.json["total"]
            return _number(_TOTAL.search(response.text)[1])

    def _same_papers(self, page):
        """Yield the links that show no number, but stand for the papers of a list of results."""
        if not page.all("div[@class='listing']"):
            return
        total = _number(_TOTAL.search(page.response.text)[1])
        for link in (it.get("href") for it in page.all("div[@class='results']//a")):
            path = urlsplit(link).path
            if path == "/trends" or (path == "/schedule" and "session=" not in link):
                yield f"/api{link}", total
            elif link.endswith("format=jsonl") and total <= 300:
                yield link, total
            # A feed outlasts the period on view, and lacks papers that resemble no example.
            elif path == "/feed.atom" and not (
                "like=" in link or "/daily" in page.response.request.path
            ):
                yield link, min(total, 50)

    def _starts(self, kind):
        pick = self.chance.choice
        pairs, facets = self._state()
        if kind == "search":
            return [_address("/search", pairs)]
        if kind == "opened":
            return [_address("/search", [*pairs, ("within", pick(list(facets)))])]
        if kind == "empty":
            # A value that no paper has makes the page offer broader searches, or the value meant.
            wrong = [("kind", "no such kind"), ("author", self._value(facets, "author", "label"))]
            return [_address("/search", [*pairs, pair]) for pair in wrong]
        if kind == "category":
            rest = [pair for pair in pairs if pair[0] != "category"]
            chosen = self._value(facets, "category")
            return [_address("/categories", [("category", chosen), *rest])]
        if kind in ("author", "institution"):
            return [_address(f"/{kind}s/{quote(self._value(facets, kind), safe='')}", pairs)]
        if kind == "trends":
            # Keywords stand out only among many papers.
            few = [*pairs[:1], ("keyword", self._value(facets, "keyword"))]
            return [_address("/trends", pairs), _address("/trends", few)]
        if kind == "schedule":
            session = [("session", self._value(facets, "session"))] * pick((0, 0, 1))
            return [_address("/schedule", pairs + session), _address("/schedule", pairs[:1])]
        if kind == "daily":
            period = self.client.get(_address("/api/daily", pairs)).json["period"]
            if not period:
                return []
            dated = [*pairs, ("date", period["date"][: pick((7, 10))])]
            return [_address("/daily", dated), _address("/schedule", dated)]
        switch = [pair for pair in pairs if pair[0] == "inferred"]
        if kind == "home":
            return [_address("/", switch), _address("/categories", switch)]
        name, place, word = (
            self._value(facets, facet, "label") for facet in ("author", "institution", "keyword")
        )
        typed = {"/authors": name, "/search": name, "/institutions": place[:4]}
        typed["/api/suggest"] = word[:3]
        return [_address(path, [("q", text), *switch]) for path, text in typed.items()]

    def _state(self):
        """Return random parameters, and the facets from which their values were drawn."""
        chance = self.chance
        pairs = [("q", chance.choice(self.queries) if chance.random() < 0.7 else "")]
        switches = (("exact", "1", 0.15), ("match", "best", 0.2), ("inferred", "0", 0.3))
        pairs += [(name, value) for name, value, share in switches if chance.random() < share]
        answer = self.client.get(_address("/api/search", pairs)).json
        facets = {name: list(_flat(values)) for name, values in answer["facets"].items() if values}
        if not facets:
            return self._state()
        if chance.random() < 0.3:
            some = chance.sample(answer["hits"], min(3, len(answer["hits"])))
            pairs += zip(("like", "like", "not_like"), (it["id"] for it in some), strict=False)
        for name in chance.sample(list(facets), min(len(facets), chance.randint(1, 3))):
            values = [self._value(facets, name) for _ in range(2)]
            if (name == "year" or name in answer["extents"]) and chance.random() < 0.6:
                ends = zip((f"{name}_from", f"{name}_to"), sorted(values, key=float), strict=True)
                pairs += chance.sample(list(ends), chance.randint(1, 2))
            else:
                signs = chance.choice([[""], ["not_"], ["not_"], ["", ""], ["", "not_"]])
                pairs += [(sign + name, value) for sign, value in zip(signs, values, strict=False)]
        return pairs, facets

    def _value(self, facets, name, field="value"):
        values = facets.get(name) or self.client.get("/api/search").json["facets"][name]
        return self.chance.choices(values, [it["count"] for it in values])[0][field]


def _numbered(page, here):
    """Yield the address of each link that has a number in or beside it, and the number."""
    ticks = {
        *page.all("aside//ul[@class='values']//a"),
        *page.all("div[@class='histogram']//a"),
        *(it for row in page.all("dl//li") if not row.get("class") for it in row.findall("a")),
    }
    for link in page.all("a[@href]"):
        if (shown := _shown(link)) is not None:
            address = link.get("href")
            yield (_alone(here, address) if link in ticks else address), shown
    for parent in page.all("a/.."):
        for link, beside in pairwise(parent):
            if (link.tag, beside.tag, beside.get("class")) == ("a", "span", "count"):
                yield link.get("href"), _number(_text(beside))
    for row in page.all("li[@class='person']"):
        beside = row.findall("p[@class='particulars']/span")
        for found in filter(None, (_IN_TEXT.match(_text(it)) for it in beside)):
            yield row.find("a").get("href"), _number(found[1])
    for row in page.all("details[@class='yearly']//tbody/tr"):
        yield row.find(".//a").get("href"), _number(_text(row.find("td")))
    for table, columns in (("rising", 2), ("apart", 1)):
        for row in page.all(f"table[@aria-labelledby='{table}']/tbody/tr"):
            figures = row.findall("td//*[@class='count']")[:columns]
            yield row.find(".//a").get("href"), sum(_number(_text(it)) for it in figures)


def _shown(link):
    if (title := link.find("title")) is not None:
        return _number(_IN_BAR.match(_text(title))[1])
    count = link if link.get("class") == "count" else link.find(".//*[@class='count']")
    if count is not None:
        return _number(_text(count)) if _text(count) else None
    is_other = link.get("href").startswith("/papers/") or "chip" in link.get("class", "")
    found = not is_other and _IN_TEXT.search(_text(link))
    return _number(found[1]) if found else None


def _alone(here, link):
    """Return the address of the value that a link ticks or unticks, without ticked siblings."""
    before, after = (parse_qsl(urlsplit(it).query) for it in (here, link))
    changed = [it for it in after if it not in before] or [
        it for it in before if it not in after and it[0] not in ("within", "page")
    ]
    name, value = changed[0]
    if name.startswith("not_") or name not in dict(before):
        return link
    own = [name] if (name, value) in after else [name, f"{name}_from", f"{name}_to"]
    return _address(urlsplit(link).path, [*(it for it in after if it[0] not in own), (name, value)])


def _suggested(answer):
    rows = (row for group, rows in answer.items() if group != "papers" for row in rows)
    return [(row["page"], _number(row["note"])) for row in rows if _IN_TEXT.match(row["note"])]


def _address(path, pairs):
    return f"{path}?{urlencode([pair for pair in pairs if pair[1]])}"


def _flat(values):
    for value in values:
        yield value
        yield from _flat(value["children"])


def _text(element):
    return " ".join("".join(element.itertext()).split())


def _number(text):
    return int(re.search(_NUMBER, text)[1].replace(",", ""))
