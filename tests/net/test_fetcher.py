import asyncio
import gzip
import os
import threading
import tracemalloc

import pytest

from earned.net import fetcher
from earned.net.addresses import is_public
from earned.net.fetcher import Fetcher
from earned.net.messages import FetchError, RefusedAddressError, Request
from earned.net.service import Service, pages
from tests.net.stand_in import PUBLIC, Answer, redirect

URL = "https://site.example/page"


def fetch(url, folder=None, read=lambda reply: reply.data, **request):
    return asyncio.run(Fetcher(folder).fetch(Request(url, **request), read))


def test_it_dials_the_checked_address_under_the_sites_name(web):
    web.pages["site.example/page"] = "hello"
    assert fetch(URL + "#part") == b"hello"
    assert web.dialled == [(PUBLIC, "site.example")]


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.169.254", "100.64.0.1",
        "0.0.0.0", "224.0.0.1", "192.0.0.192", "168.63.129.16", "::1", "::", "fd00::1", "fe80::1%1",
        "ff0e::1", "::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "2001::1",
    ],
)  # fmt: skip
def test_a_name_with_any_private_address_is_never_dialled(web, address):
    web.names["site.example"] = [PUBLIC, address]
    with pytest.raises(RefusedAddressError, match="EARNED_PRIVATE_HOSTS"):
        fetch(URL)
    assert web.dialled == []


def test_public_ipv6_is_public():
    assert all(map(is_public, ("2a00:1::1", f"::ffff:{PUBLIC}", f"64:ff9b::{PUBLIC}")))


@pytest.mark.parametrize(
    "target",
    [
        "http://10.0.0.1/", "http://[::1]/", "https://inside.example/", "file:///notes.txt",
        "ftp://site.example/", "https://site.example:8443/", "https://me:pw@site.example/",
        "https://site.example:99999/", "https://[broken/",
    ],
)  # fmt: skip
def test_each_redirect_is_checked_as_the_first_address_is(web, target):
    web.names["inside.example"] = ["192.168.0.9"]
    web.pages["site.example/page"] = redirect(target)
    for url in (URL, target):
        with pytest.raises(RefusedAddressError):
            fetch(url)
    assert web.dialled == [(PUBLIC, "site.example")]


def test_a_name_that_turns_private_between_hops_is_refused(web):
    def rebind(_):
        web.names["site.example"] = ["127.0.0.1"]
        return redirect("/next")

    web.pages["site.example/page"] = rebind
    with pytest.raises(RefusedAddressError):
        fetch(URL)
    assert len(web.dialled) == 1


def test_a_listed_host_is_allowed_on_its_listed_port_only(web, monkeypatch):
    monkeypatch.setenv("EARNED_PRIVATE_HOSTS", "other.example, Wiki.example:8080")
    web.names["wiki.example"] = ["10.0.0.5"]
    web.pages["wiki.example:8080/"] = "inside"
    assert fetch("http://wiki.example:8080/") == b"inside"
    with pytest.raises(RefusedAddressError):
        fetch("http://wiki.example/")


def test_a_configured_service_may_be_private_but_where_it_redirects_may_not(web):
    web.pages |= {"10.0.0.5:81/a": "mine", "10.0.0.5:81/b": redirect("http://10.0.0.6/")}
    assert fetch("http://10.0.0.5:81/a", is_configured=True) == b"mine"
    with pytest.raises(RefusedAddressError):
        fetch("http://10.0.0.5:81/b", is_configured=True)


def test_a_key_does_not_follow_a_redirect_elsewhere(web):
    web.pages["site.example/page"] = redirect("https://other.example/")
    fetch(URL, headers={"Authorization": "Bearer secret"})
    assert ["authorization" in seen.headers for seen in web.seen] == [True, False]


def test_an_unreachable_address_gives_way_to_the_next(web):
    web.names["site.example"], web.dead = ["2a00:1::1", PUBLIC], {"2a00:1::1"}
    web.pages["site.example/page"] = "hello"
    assert fetch(URL) == b"hello"
    web.dead.add(PUBLIC)
    with pytest.raises(FetchError, match="could not be reached"):
        fetch(URL)


def test_endless_redirects_broken_replies_and_slow_servers_are_cut_off(web, monkeypatch):
    web.pages["site.example/page"] = redirect(URL)
    with pytest.raises(FetchError, match="without end"):
        fetch(URL)
    web.pages["site.example/page"] = Answer(b"not gzip", headers={"Content-Encoding": "gzip"})
    with pytest.raises(FetchError, match="broken"):
        fetch(URL)
    monkeypatch.setattr(fetcher, "DEADLINE_SECONDS", 0.05)
    release = threading.Event()
    web.pages["site.example/page"] = lambda _: release.wait(5)
    with pytest.raises(FetchError, match="too long"):
        fetch(URL)
    release.set()


def test_the_limit_on_size_holds_after_decompression(web):
    bomb = gzip.compress(bytes(60_000_000), 1)
    web.pages["site.example/page"] = Answer(bomb, headers={"Content-Encoding": "gzip"})
    tracemalloc.start()
    with pytest.raises(FetchError, match="5 MB"):
        fetch(URL)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20_000_000


def test_only_accepted_replies_are_cached_and_only_for_a_while(web, tmp_path):
    def refuse(_):
        raise FetchError("a login wall")

    folder = tmp_path / "pages"
    web.pages["site.example/page"] = "hello"
    with pytest.raises(FetchError):
        fetch(URL, folder, refuse)
    assert [fetch(URL, folder), fetch(URL, folder), len(web.seen)] == [b"hello", b"hello", 2]
    [file] = folder.iterdir()
    os.utime(file, (0, 0))
    Fetcher(folder)
    assert not file.exists()


@pytest.mark.parametrize("parameters", ['rel="next"', 'title="More"; rel=next'])
def test_paging_stays_on_the_services_own_server(web, parameters):
    link = {
        "Link": f'<https://site.example/0>; rel="prev", <https://other.example/2>; {parameters}'
    }
    web.pages["site.example/1"] = Answer([], headers=link)

    async def read_all():
        request = Service("Test", "https://site.example").request("/1")
        return [page async for page in pages(Fetcher(), request, lambda reply: reply.data)]

    with pytest.raises(FetchError, match="another server"):
        asyncio.run(read_all())
    assert len(web.seen) == 1


def test_without_the_stand_in_a_test_has_no_network():
    with pytest.raises(pytest.fail.Exception, match="`web` fixture"):
        fetch(URL)
