"""Costly requests are bounded, and others are answered while they are under way.

The limits on sizes, filters and queries are tested in `tests/webapp/http/test_bad_requests.py`.
"""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from itertools import count

import pytest

from tests.faults import invented
from tests.faults.invented import COMMON, EVERYWHERE
from tests.faults.observing import until
from tests.faults.serving import Site
from tests.gateway import Gateway
from webapp.http.concurrency_limit import MAX_COSTLY_REQUESTS

CROWD = 12
COSTLY = {
    "deep page": "/search?q=study+{n}&size=100&page=900",
    "many filters": "/search?year_from={n}&" + "&".join(f"not_keyword={n}" for n in range(99)),
    "many prefixes": "/search?q={n}+"
    + "+OR+".join(f"{start}*" for start in ("ba", "do", "fe", "ka")),
    "long query": "/search?q={n}+" + "+".join(f"lichen{n}" for n in range(300)),
    "export": "/export?q=lichen&year_from={n}",
}
# So that no cache answers.
_unique = count(1)


class Hold:
    """An `intercept` that keeps the engine's searches waiting, unless they are the bystander's."""

    def __init__(self):
        self.open = threading.Event()
        self.open.set()

    def __call__(self, request):
        is_small = b'"size":0' in request.body or b"name_keys" in request.body
        is_lookup = is_small and b'"from"' not in request.body
        if "search" in request.path and not is_lookup and COMMON.encode() not in request.body:
            self.open.wait(120)


@pytest.fixture(scope="module")
def filled(new_collection):
    collection = new_collection()
    collection.index(invented.papers(range(150)))
    return collection


@pytest.fixture(scope="module")
def held(filled):
    hold = Hold()
    with (
        Gateway(filled.settings, hold) as gateway,
        Site(filled, ELASTICSEARCH_URL=gateway.url) as site,
    ):
        yield site, hold


def assert_a_bystander_is_served(site, total):
    assert site.json(f"/api/search?q={COMMON}&year_from={next(_unique)}")["total"] == total


@pytest.mark.parametrize("kind", COSTLY)
def test_a_crowd_of_costly_requests_leaves_room_for_a_search(held, kind):
    site, hold = held
    hold.open.clear()
    with ThreadPoolExecutor(CROWD) as crowd:
        try:
            asked = [
                crowd.submit(site.get, COSTLY[kind].format(n=next(_unique))) for _ in range(CROWD)
            ]
            until(lambda: sum(each.done() for each in asked) == CROWD - MAX_COSTLY_REQUESTS, 10)
            assert_a_bystander_is_served(site, 50)
            assert site.get("/api/search?size=0" + f"&like={COMMON}" * 40)[0] == 200
            assert sum(not each.done() for each in asked) == MAX_COSTLY_REQUESTS
        finally:
            hold.open.set()
    statuses = sorted(each.result()[0] for each in asked)
    assert statuses == [200] * MAX_COSTLY_REQUESTS + [429] * (CROWD - MAX_COSTLY_REQUESTS)
    until(lambda: site.get(COSTLY[kind].format(n=next(_unique)))[0] == 200, 10)


def test_the_largest_requests_are_answered_or_refused_with_their_limit(held):
    site, _ = held
    status, body = site.get("/api/search?size=100&page=1002")
    assert status == 400 and "first 100,000 hits" in body
    status, body = site.get("/api/search?" + "&".join(f"venue={n}" for n in range(900)))
    assert status == 400 and "at most 100" in body
    # One letter and a star is a name, as in A*.
    assert site.json("/api/search?q=b*")["total"] == 0 < site.json("/api/search?q=ba*")["total"]
    assert 0 < len(site.json("/api/facets/author?prefix=o&size=100")["values"]) <= 100
    assert 0 < len(site.json("/api/authors?q=o&size=100")["authors"]) <= 100


@contextmanager
def stalled_download(site):
    """Gives the status of an export whose reader takes none of it."""
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=60)) as connection:
        connection.sock = socket.socket()
        connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        connection.sock.settimeout(60)
        connection.sock.connect(("127.0.0.1", site.port))
        connection.request("GET", "/export")
        with connection.getresponse() as response:
            yield response.status


@pytest.mark.long
def test_readers_who_stall_an_export_hold_up_no_search_and_lose_their_turn(collection):
    # More than the system's buffers take off the server's hands.
    long = {"abstract": f"{EVERYWHERE} " * 1200}
    collection.index(
        [*invented.papers(range(30)), *({"title": f"N{n}", **long} for n in range(2000))]
    )
    with Site(collection) as site, ExitStack() as readers:
        statuses = [readers.enter_context(stalled_download(site)) for _ in range(CROWD)]
        assert statuses == [200] * MAX_COSTLY_REQUESTS + [429] * (CROWD - MAX_COSTLY_REQUESTS)
        assert_a_bystander_is_served(site, 10)
        assert site.get(f"/export?q={COMMON}")[0] == 200
        until(lambda: site.get("/export?q=lichen")[0] == 200)
