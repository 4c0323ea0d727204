"""Who gets in, and what is refused at the door."""

import http.client
import socket
from types import SimpleNamespace

import psutil
import pytest

from kmeans_kit.serve import limits
from kmeans_kit.serve.addresses import Reach, checked_proxy_url
from kmeans_kit.wording import KitError
from serving import JSON

PROXY = "https://school.example/kmeans/"
PDF = {"Bericht.pdf": b"%PDF"}  # is answered without a JVM


def routes(served, teachers):
    for route in served.classroom.server.config.app.routes:
        if route.path.startswith("/teacher") == teachers:
            path = route.path_format.format(source="hand-ins", path="grades.csv")
            yield from ((method, path[1:]) for method in route.methods)


def test_it_listens_on_loopback_only(serve):
    assert serve().classroom.listener.getsockname()[0] == "127.0.0.1"


def test_no_teachers_page_opens_without_the_key(serve):
    served = serve()
    pupil = served.pupil()
    guarded = list(routes(served, teachers=True))
    assert ("GET", "teacher") in guarded
    for method, path in guarded:
        for query in "", "?key=", "?key=wröng", f"?key={served.code}":
            assert pupil.request(method, path + query).status_code == 403
    assert served.teacher().get("teacher").ok


@pytest.mark.parametrize("options", [{"share": True}, {"proxy_url": PROXY}])
def test_an_open_server_needs_the_class_code_for_everything(serve, options):
    served = serve(**options)
    stranger = served.script()
    for method, path in routes(served, teachers=False):
        for query in "", "?code=AAAA-AAAA", "?code=-":
            answer = stranger.request(method, path + query)
            assert answer.status_code == 403
            assert served.code not in answer.text
    as_typed = served.code.lower().replace("-", " ")
    assert stranger.check(PDF, params={"code": as_typed}).ok
    assert stranger.get("starter.zip").ok  # the cookie remembers it
    assert stranger.get("teacher").status_code == 403


@pytest.mark.parametrize("share", [False, True])
def test_foreign_host_names_are_refused(serve, share):
    served = serve(share=share)
    visitor = served.script()

    def status(path, host):
        return visitor.get(path, headers={"Host": host}).status_code

    for path in f"?code={served.code}", served.teachers_link:
        for host in "other.example", "localhost.other.example:80", "192.0.2.7", "[::2]", "":
            assert status(path, host) == 400
        assert status(path, "LOCALHOST:8040") == 200


def test_posts_from_other_sites_are_refused(serve):
    served = serve()
    teacher = served.teacher()
    for headers in (
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        for method, path in (*routes(served, teachers=False), *routes(served, teachers=True)):
            if method == "POST":
                assert teacher.post(path, headers=headers).status_code == 403
    own = {"Origin": served.url.rstrip("/"), "Sec-Fetch-Site": "same-origin"}
    assert teacher.check(PDF, headers=own).ok


def test_behind_a_proxy_its_name_and_origin_count(serve):
    served = serve(proxy_url="https://School.example:443/kmeans")
    assert served.classroom.listener.getsockname()[0] == "127.0.0.1"
    passed_on = {"Host": "school.example", "Origin": "https://school.example"}
    answer = served.script().check(PDF, params={"code": served.code}, headers=passed_on)
    assert answer.ok
    assert "Secure" in answer.headers["Set-Cookie"]
    assert "school.example/kmeans" in served.teacher().get("teacher").text


@pytest.mark.parametrize("url", ["school.example", "ftp://a.example", "https://", "http://a:b/"])
def test_a_bad_proxy_url_is_refused(url):
    with pytest.raises(KitError, match="--proxy-url"):
        checked_proxy_url(url)


@pytest.mark.parametrize(
    ("header", "status"),
    [(("Content-Length", limits.UPLOAD_BYTES + 1), 413), (("Transfer-Encoding", "chunked"), 411)],
)
def test_size_is_refused_before_any_of_the_body_is_sent(serve, header, status):
    connection = http.client.HTTPConnection("127.0.0.1", serve().classroom.room.reach.port, 60)
    connection.putrequest("POST", "/hand-in")
    connection.putheader(*header)
    connection.endheaders()
    assert connection.getresponse().status == status
    connection.close()


def test_a_sender_that_does_not_wait_still_reads_the_refusal(serve):
    answer = serve().pupil().check({"a.zip": bytes(2 * limits.UPLOAD_BYTES)})
    assert "more than 10 MB" in answer.json()["error"]


def test_one_sender_cannot_use_up_the_rate_of_the_class(serve, monkeypatch):
    monkeypatch.setattr(limits, "POSTS_OF_A_BROWSER", 2)
    monkeypatch.setattr(limits, "POSTS_OF_AN_ADDRESS", 3)
    served = serve()

    def statuses(visitor, count):
        return [visitor.check(PDF).status_code for _ in range(count)]

    assert statuses(served.script(), 4) == [200, 200, 200, 429]
    assert statuses(served.pupil(), 4) == [200, 200, 429, 429]
    assert statuses(served.pupil(), 2) == [200, 429]
    assert 0 < int(served.pupil().check(PDF).headers["Retry-After"]) <= 61


def test_the_rate_starts_afresh_each_minute(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 1000)
    monkeypatch.setattr(limits, "time", clock)
    rate = limits.Rate()
    rate.count("a", most=1)
    with pytest.raises(limits.Refusal):
        rate.count("a", most=1)
    clock.monotonic = lambda: 1060
    rate.count("a", most=1)


def test_nothing_of_the_folder_is_served_to_pupils(serve):
    served = serve()
    served.pupil().hand_in("Ada", PDF)
    pupil = served.pupil()
    for path in "hand-ins/Ada/.code", ".serve/settings.json", "hand-ins/", "marks/grades.csv":
        assert pupil.get(path, headers=JSON).status_code == 404


def test_the_wifis_address_comes_before_those_of_virtual_networks(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker": "172.17.0.1", "off": "10.0.0.9", "wifi": "192.0.2.31"}
    states = {name: SimpleNamespace(isup=name != "off") for name in cards}
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in cards.items()
    }
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    assert Reach(81, share=True).pupils_urls() == ["http://192.0.2.31:81/", "http://172.17.0.1:81/"]
    assert Reach(81).pupils_urls() == ["http://127.0.0.1:81/"]
