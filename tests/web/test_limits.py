import re
from contextlib import ExitStack, closing
from http.client import HTTPConnection as HTTPConnectionTo
from pathlib import Path
from types import SimpleNamespace

import pytest
from starlette.requests import HTTPConnection

from talemoot.engine.records import Seat
from talemoot.group.seating import MOST_SEATS
from talemoot.refusal import Refusal
from talemoot.tables import MAX_BYTES
from talemoot.testing import Playtest
from talemoot.web.config import Config
from talemoot.web.guards import MOST_BODY_BYTES
from talemoot.web.rates import Limit, Rates
from talemoot.web.site import address
from talemoot.web.sockets import MOST_SOCKETS_A_SEAT
from tests.darts import refused
from tests.hosting import InThread, Page, metric, until
from tests.web.visiting import routes

MANUAL = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
NEW_GROUP = {"game": "orical", "name": "The Mill", "seat": "Ana"}


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    with InThread(tmp_path_factory.mktemp("limited") / "a.db", rate_limit=1, most_sockets=2) as running:
        yield running


def refusal(response):
    return response.status_code, response.json()["code"]


def coming_from(host):
    return {"X-Forwarded-For": host}


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_over_the_limit_is_refused_whether_or_not_its_length_is_given(server, chunked):
    body = b" " * (MOST_BODY_BYTES + 1)
    (ana,) = server.group("orical", "Ana")
    response = server.http.post(f"/api/v1/invites/{ana.invite}", content=iter([body]) if chunked else body)
    assert refusal(response) == (413, "too_large")
    assert f"{MOST_BODY_BYTES:,}" in response.text


def test_a_command_may_be_larger_since_it_may_hold_a_table(server):
    (ana,) = server.group("orical", "Ana")
    assert refusal(ana.post("x" * MOST_BODY_BYTES)) == (400, "too_long")
    assert refusal(ana.post("x" * MAX_BYTES)) == (413, "too_large")


def test_a_group_has_only_so_many_seats(server):
    ana, *_ = server.group("orical", *(f"Player {n}" for n in range(MOST_SEATS)))
    assert refusal(server.http.post(f"/api/v1/invites/{ana.invite}", json={"seat": "One more"})) == (400, "group_full")


def test_a_seat_has_only_so_many_sockets(server):
    ana, ben = server.group("orical", "Ana", "Ben")
    with ExitStack() as pages:
        for _ in range(MOST_SOCKETS_A_SEAT):
            pages.enter_context(Page(ana)).hear()
        assert pages.enter_context(Page(ana)).closing() == (1013, "too_many")
        assert pages.enter_context(Page(ben)).hear()


def test_a_server_has_only_so_many_sockets(limited):
    ana, ben = limited.group("orical", "Ana", "Ben")
    with Page(ana) as first, Page(ana) as second:
        assert first.hear() and second.hear()
        with Page(ben) as third:
            assert third.closing() == (1013, "server_full")
    until(lambda: metric(limited, "sockets") == 0)
    with Page(ben) as third:
        assert third.hear()


def test_a_socket_takes_no_large_message(server):
    with Page(*server.group("orical", "Ana")) as page:
        page.socket.send("x" * 5000)
        assert page.closing()[0] == 1009


def test_a_seat_that_is_too_quick_is_refused_alone_and_may_try_again(limited):
    ana, ben = limited.group("orical", "Ana", "Ben")
    response = until(lambda: (response := ana.post("Hello")).is_error and response)
    assert (refusal(response), response.headers["retry-after"]) == ((429, "rate_limited"), "1")
    assert ben.say("Hello")
    until(lambda: ana.post("Once more").is_success)


@pytest.mark.parametrize(
    ("path", "body", "most"),
    [
        ("/api/v1/invites/unknown", {"seat": "Ben"}, 60),
        ("/api/v1/groups", NEW_GROUP | {"game": "whist"}, 120),
    ],
    ids=["joins", "new groups"],
)
def test_an_address_may_try_only_so_often(limited, path, body, most):
    def refused_for_rate(host):
        return limited.http.post(path, json=body, headers=coming_from(host)).status_code == 429

    assert [refused_for_rate("127.0.0.2") for _ in range(most + 1)] == [False] * most + [True]
    assert not refused_for_rate("127.0.0.3")


def test_an_address_may_send_only_so_many_large_bodies(tmp_path):
    with InThread(tmp_path / "a.db", rate_limit=1000) as server:
        (ana,) = server.group("orical", "Ana")
        assert [ana.post("x" * MOST_BODY_BYTES).status_code for _ in range(61)] == [400] * 60 + [429]


def test_an_ipv6_network_counts_as_one_address():
    def counted_as(host):
        return address(HTTPConnection({"type": "http", "client": (host, 1)}))

    assert counted_as("2001:db8::1") == counted_as("2001:db8::2") != counted_as("2001:db8:0:1::1")
    assert counted_as("::ffff:127.0.0.2") == counted_as("127.0.0.2")


def test_a_window_opens_with_each_askers_first_try_and_is_forgotten_at_its_end():
    limit = Limit(2, "minute")
    tries = [("Ana", 0), ("Ana", 1), ("Ben", 30), ("Ana", 59), ("Ben", 59), ("Ana", 60), ("Ben", 89), ("Ben", 90)]
    assert [limit.allows((who,), now) for who, now in tries] == [True, True, True, False, True, True, False, True]
    limit.allows(("Cy",), 150)
    assert list(limit.windows) == [("Cy",)]


def test_a_rate_limit_of_nought_lifts_every_rate():
    kept, lifted = Rates(1), Rates(0)
    for what in kept.limits:
        with refused("rate_limited", what):
            for _ in range(1000):
                lifted.hit(what, "Ana")
                kept.hit(what, "Ana")


def test_the_operator_can_ask_for_a_key_to_start_groups_but_not_to_join_them(tmp_path):
    with InThread(tmp_path / "a.db", start_key="open sesame") as server:
        for key in ("", "open", "ópen sesame"):
            assert refusal(server.http.post("/api/v1/groups", json=NEW_GROUP | {"key": key})) == (403, "forbidden")
            assert server.http.post("/new/orical", data={"seat": "Ana", "key": key}).status_code == 403
        assert metric(server, "commits_total") == 0
        assert server.http.post("/new/orical", data={"seat": "Ana", "key": "open sesame "}).status_code == 303
        assert len(server.group("orical", "Ana", "Ben", key="open sesame")) == 2


def test_the_operators_page_states_every_setting_rate_and_metric(server):
    settings = [f"`TALEMOOT_{name.upper()}`" for name in Config.model_fields]
    assert not [each for each in settings if each not in MANUAL]
    for what, limit in Rates(Config.model_fields["rate_limit"].default).limits.items():
        assert re.search(rf"(?im)^\| {what}\b.*\| {limit.amount} an? {limit.period} ", MANUAL), what
    names = re.findall(r"# TYPE (talemoot_\w+)(?<!_created) ", server.http.get("/metrics").text)
    assert len(names) > 5
    assert not [name for name in names if f"`{name}`" not in MANUAL]
    assert not [most for most in (MOST_BODY_BYTES, MAX_BYTES) if f"{most:,} bytes" not in MANUAL]


def status_before_the_body(server, path, length):
    """The body is announced and never sent, so only a route that does not wait for it can answer."""
    with closing(HTTPConnectionTo("127.0.0.1", server.port, timeout=20)) as connection:
        connection.request("POST", path, headers={"Content-Length": str(length), "Content-Type": "application/json"})
        return connection.getresponse().status


def test_a_stranger_is_refused_before_any_route_reads_the_body(tmp_path):
    with InThread(tmp_path / "a.db") as server:
        (ana,) = server.group("orical", "Ana")
        paths = [path for method, path in routes(tmp_path) if method == "POST"]
        assert len([path for path in paths if "{group}" in path]) > 10
        for path in paths:
            named = re.sub(r"\{\w+\}", "x", path.replace("{group}", ana.group))
            if "{group}" in path:
                assert status_before_the_body(server, named, MAX_BYTES) == 401, path
            elif "{invite}" in path:
                assert status_before_the_body(server, named, 1000) == 404, path


def test_a_large_body_with_no_seat_is_read_only_after_the_start_key(tmp_path):
    with InThread(tmp_path / "a.db", start_key="sesame") as server:
        file = {"file": ("a.talemoot", b"x" * 2 * MOST_BODY_BYTES)}
        assert server.http.post("/import", data={"key": "sesame"}, files=file).status_code == 400
        late = server.http.post("/import", files=file | {"key": (None, "sesame")})
        assert refusal(late) == (403, "forbidden")
        large = NEW_GROUP | {"padding": "x" * MOST_BODY_BYTES}
        assert server.http.post("/api/v1/groups", json={"key": "sesame"} | large).status_code == 200
        assert server.http.post("/api/v1/groups", json=large | {"key": "sesame"}).status_code == 403


def test_a_preview_may_be_as_large_as_its_command(server):
    (ana,) = server.group("orical", "Ana")
    rows = "\n".join(f"{n} " + "x" * 300 for n in range(1, 1001))
    assert ana.request("POST", "previews", json={"command": "add-table", "args": {"rows": rows}}).status_code == 200


def test_reading_the_log_counts_as_a_look_and_a_refusal_says_how_long_to_wait(tmp_path, monkeypatch):
    monkeypatch.setattr("talemoot.web.rates.time", SimpleNamespace(monotonic=lambda: 0.0))
    with InThread(tmp_path / "a.db", rate_limit=1) as server:
        (ana,) = server.group("orical", "Ana")
        assert [ana.request("GET", "entries").status_code for _ in range(21)] == [200] * 20 + [429]
        *_, late = [server.http.post("/import") for _ in range(21)]
        assert (late.headers["retry-after"], "wait 60 minutes" in late.text) == ("3600", True)


def test_a_group_that_has_had_all_its_seats_is_not_told_to_remove_one(monkeypatch):
    monkeypatch.setattr(Seat, "most", 2)
    table = Playtest("orical", "Ana, Ben")
    with pytest.raises(Refusal, match="reissue one"):
        table.join("Cy")
